package dev.ergode.stan.code;

import dev.ergode.numerics.Team;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/**
 * Runs each part of a sum forwards and at once backwards, while its data is in the cache. The results are added in a
 * fixed order, so they do not depend on the threads. Unlike other steps, it belongs to one evaluation.
 */
final class RunParts implements JointStep {
    /** A part's plan, and which of the whole's inputs it reads. */
    @SuppressWarnings("ArrayRecordComponent")
    record Piece(Plan plan, int[] inputs) {}

    private final List<Piece> pieces;
    private final int[] outputSlots;
    private final Team team;

    /** By worker, part and point. The parts of one worker share its memory. */
    private final Frame[][][] frames;

    /** By part and point: the derivatives of the first output, and then the outputs. */
    private final double[][][] results;

    private final AtomicInteger next = new AtomicInteger();
    private final IntConsumer work = this::work;
    private Frame[] points = {};
    private int count;

    RunParts(List<Piece> pieces, int[] outputSlots, int capacity, Team team) {
        this.pieces = pieces;
        this.outputSlots = outputSlots;
        this.team = team;
        results = new double[pieces.size()][][];
        Arrays.setAll(results, part -> new double[capacity][pieces.get(part).inputs.length + outputSlots.length]);
        frames = new Frame[team.size()][pieces.size()][capacity];
        int slots = pieces.stream().mapToInt(piece -> piece.plan.slots).max().orElseThrow();
        for (Frame[][] ofWorker : frames) {
            for (int point = 0; point < capacity; point++) {
                Frame memory = new Frame(slots);
                for (int part = 0; part < ofWorker.length; part++) {
                    ofWorker[part][point] = pieces.get(part).plan.frameIn(memory);
                }
            }
        }
    }

    @Override
    public void forward(Frame[] wholes, int pointCount) {
        points = wholes;
        count = pointCount;
        next.set(0);
        team.forEach(frames.length, work);
        for (int point = 0; point < count; point++) {
            for (int output = 0; output < outputSlots.length; output++) {
                double total = 0;
                for (int part = 0; part < results.length; part++) {
                    total += results[part][point][pieces.get(part).inputs.length + output];
                }
                wholes[point].values[outputSlots[output]] = total;
            }
        }
    }

    @Override
    public void backward(Frame[] wholes, int pointCount) {
        for (int part = 0; part < results.length; part++) {
            int[] inputs = pieces.get(part).inputs;
            for (int point = 0; point < pointCount; point++) {
                for (int i = 0; i < inputs.length; i++) {
                    wholes[point].adjoints[Planner.FIRST_INPUT + inputs[i]] += results[part][point][i];
                }
            }
        }
    }

    private void work(int worker) {
        for (int part = next.getAndIncrement(); part < results.length; part = next.getAndIncrement()) {
            run(pieces.get(part).plan, pieces.get(part).inputs, frames[worker][part], results[part]);
        }
    }

    private void run(Plan plan, int[] inputs, Frame[] own, double[][] result) {
        int[] slots = plan.outputSlots();
        for (int point = 0; point < count; point++) {
            for (int i = 0; i < inputs.length; i++) {
                own[point].values[Planner.FIRST_INPUT + i] = points[point].values[Planner.FIRST_INPUT + inputs[i]];
            }
        }
        for (Step step : plan.steps) {
            if (step instanceof DenseRows rows) {
                rows.prefetch(own[0]);
            }
            step.forward(own, count);
        }
        for (int point = 0; point < count; point++) {
            for (int output = 0; output < slots.length; output++) {
                result[point][inputs.length + output] =
                        slots[output] < 0 ? plan.outputs()[output] : own[point].values[slots[output]];
            }
            Arrays.fill(own[point].adjoints, 0, plan.slots, 0);
            own[point].adjoints[Math.max(0, slots[0])] = 1;
        }
        for (int s = plan.steps.length - 1; s >= 0; s--) {
            plan.steps[s].backward(own, count);
        }
        for (int point = 0; point < count; point++) {
            System.arraycopy(own[point].adjoints, Planner.FIRST_INPUT, result[point], 0, inputs.length);
        }
    }
}
