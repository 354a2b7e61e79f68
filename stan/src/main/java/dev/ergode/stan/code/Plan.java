package dev.ergode.stan.code;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.numerics.Team;
import dev.ergode.stan.graph.Call;
import dev.ergode.stan.graph.CallSite;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A compiled formula: steps to run forwards and then backwards on a {@link Frame}. It does not keep the graph. */
final class Plan implements Compiled {
    /** A matrix with more cells is bound by reading it, so chains should share each read. */
    private static final long CELLS_WORTH_SHARING = 4000;

    final Step[] steps;
    final int slots;

    private final LoopClasses classes;
    private final boolean sharesReads;
    private final double[] outputs;
    private final int[] outputSlots;
    private final int[] table;
    private final double[] constants;
    private final List<Supplier<CallSite>> sites = new ArrayList<>();

    Plan(Formula formula, LoopClasses classes) {
        Planner planner = new Planner(formula, classes);
        int[] slotOf = planner.slotOf;
        this.classes = classes;
        slots = planner.slots;
        table = planner.table.toArray();
        constants = planner.constants.toArray();
        steps = new Sequencer(planner.items, table, classes.sources).steps.toArray(new Step[0]);
        outputs = formula.outputs();
        outputSlots = new int[outputs.length];
        for (int i = 0; i < outputs.length; i++) {
            outputSlots[i] = isNode(outputs[i]) ? slotOf[Graph.id(outputs[i])] : -1;
        }
        for (int node : planner.calls.toArray()) {
            Call call = formula.graph().callAt(node);
            sites.add(() -> new CallSite(call, operand -> slotOf[operand], slotOf[node + 1]));
        }
        long cells = 0;
        for (DenseRows product : planner.products) {
            cells += product.cells();
        }
        sharesReads = cells > Math.max(CELLS_WORTH_SHARING, slots);
    }

    /** Whether it has neither blocks nor guards. */
    boolean isPlainArithmetic() {
        return sites.isEmpty() && outputs[outputs.length - 1] == 0;
    }

    @Override
    public Step[] steps(int capacity, Team team) {
        return steps;
    }

    @Override
    public Frame newFrame() {
        return frameIn(new Frame(slots));
    }

    Frame frameIn(Frame memory) {
        CallSite[] made = new CallSite[sites.size()];
        Arrays.setAll(made, i -> sites.get(i).get());
        return new Frame(memory, table, constants, classes.load(), made);
    }

    @Override
    public int[] outputSlots() {
        return outputSlots;
    }

    @Override
    public double[] outputs() {
        return outputs;
    }

    @Override
    public boolean sharesReads() {
        return sharesReads;
    }

    @Override
    public LoopClasses classes() {
        return classes;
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
