package dev.ergode.stan.code;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.CallSite;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.util.Arrays;
import java.util.List;

/** A compiled formula: steps to run forwards and then backwards on a {@link Frame}. Immutable. */
final class Plan {
    /** A matrix with more cells is bound by reading it, so chains should share each read. */
    private static final long CELLS_WORTH_SHARING = 4000;

    final Formula formula;
    final Step[] steps;
    final boolean sharesReads;
    private final int slots;
    private final int[] slotOf;
    private final int[] table;
    private final double[] constants;
    private final int[] calls;
    private final int products;
    private final List<LoopClass> sources;
    private final Loops[] classes;

    Plan(Formula formula) {
        Planner planner = new Planner(formula);
        this.formula = formula;
        slots = planner.slots;
        slotOf = planner.slotOf;
        table = planner.table.toArray();
        Sequencer sequencer = new Sequencer(planner.items, table);
        steps = sequencer.steps.toArray(new Step[0]);
        constants = planner.constants.toArray();
        calls = planner.calls.toArray();
        products = planner.products.size();
        long cells = 0;
        for (DenseRows product : planner.products) {
            cells += product.cells();
        }
        sharesReads = cells > Math.max(CELLS_WORTH_SHARING, slots);
        sources = sequencer.classes;
        classes = new Loops[sources.size()];
        Arrays.setAll(classes, i -> sources.get(i).load());
    }

    /** Whether it has neither blocks nor guards. */
    boolean isPlainArithmetic() {
        return calls.length == 0 && formula.outputs()[formula.outputs().length - 1] == 0;
    }

    Frame newFrame() {
        CallSite[] sites = new CallSite[calls.length];
        Arrays.setAll(
                sites, i -> new CallSite(formula.graph().callAt(calls[i]), node -> slotOf[node], slotOf[calls[i] + 1]));
        return new Frame(slots, table, constants, classes, sites, products);
    }

    /** The slot of each output, or −1 if it is a constant. */
    int[] outputSlots() {
        double[] outputs = formula.outputs();
        int[] found = new int[outputs.length];
        Arrays.setAll(found, i -> isNode(outputs[i]) ? slotOf[Graph.id(outputs[i])] : -1);
        return found;
    }

    List<ClassModel> bytecode() {
        return sources.stream()
                .map(source -> ClassFile.of().parse(source.bytes()))
                .toList();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Step step : steps) {
            text.append(step instanceof RunLoops loops ? loops.describe(table) : step)
                    .append('\n');
        }
        return text.toString();
    }
}
