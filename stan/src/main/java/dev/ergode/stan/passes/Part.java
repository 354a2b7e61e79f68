package dev.ergode.stan.passes;

import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.SumBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One of several formulas whose outputs add up to those of a whole.
 *
 * @param inputs for each of its own, which of the whole's it is
 */
@SuppressWarnings("ArrayRecordComponent")
public record Part(Formula formula, int[] inputs) {
    /** Their sum, with all the inputs of the whole. */
    static Part sumOf(List<Part> parts, int inputCount) {
        Graph graph = new Graph();
        double[] inputs = graph.inputs(inputCount);
        List<double[]> copies = new ArrayList<>();
        for (Part part : parts) {
            Graph old = part.formula.graph();
            Copier copier = new Copier(old, new double[old.size()], graph);
            for (int i = 0; i < part.inputs.length; i++) {
                copier.images[i] = inputs[part.inputs[i]];
            }
            copier.copyAll(part.formula.needed());
            copies.add(copier.images(part.formula.outputs()));
        }
        SumBuilder sums = new SumBuilder(graph);
        double[] outputs = new double[copies.getFirst().length];
        for (int output = 0; output < outputs.length; output++) {
            for (double[] copy : copies) {
                sums.add(1, copy[output]);
            }
            outputs[output] = sums.build();
        }
        return new Part(
                new Formula(graph, outputs, 1), IntStream.range(0, inputCount).toArray());
    }
}
