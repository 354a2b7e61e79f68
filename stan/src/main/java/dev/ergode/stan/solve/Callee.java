package dev.ergode.stan.solve;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.code.Evaluation;
import dev.ergode.stan.code.Routine;
import java.util.stream.IntStream;

/** One thread's access to the user's function. Its inputs are the solver's own variables, and then fixed arguments. */
final class Callee {
    final double[] inputs;
    /** The places among the fixed arguments of those that need derivatives. */
    final int[] varying;

    final Routine routine;
    private final Evaluation evaluation;
    private final int variables;
    private final double[] gradient;

    /** The fixed arguments are the block's operands from this one on. */
    Callee(Routine routine, int variables, double[] operands, int firstFixed) {
        this.routine = routine;
        this.variables = variables;
        inputs = new double[variables + operands.length - firstFixed];
        gradient = new double[inputs.length];
        varying = IntStream.range(0, operands.length - firstFixed)
                .filter(i -> isNode(operands[firstFixed + i]))
                .toArray();
        evaluation = new Evaluation(routine, 1);
        evaluation.set(0, inputs);
    }

    void fix(double[] in) {
        System.arraycopy(in, in.length - (inputs.length - variables), inputs, variables, inputs.length - variables);
    }

    /** Writes the first results at the inputs. They are NaN if the function rejects. */
    void evaluate(double[] results, int count) {
        evaluation.forward(1);
        evaluation.values(0, results, count);
    }

    /** The derivatives of one result of the last evaluation by all inputs, until the next call. */
    double[] slopes(int result) {
        evaluation.backward(result);
        evaluation.gradient(0, result, gradient);
        return gradient;
    }

    /** Adds a multiple of some slopes by the fixed arguments to those arguments' adjoints. */
    void addToFixed(double weight, double[] slopes, double[] inAdjoints) {
        int firstFixed = inAdjoints.length - (inputs.length - variables);
        for (int place : varying) {
            inAdjoints[firstFixed + place] += weight * slopes[variables + place];
        }
    }
}
