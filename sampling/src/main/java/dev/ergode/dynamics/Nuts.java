package dev.ergode.dynamics;

import dev.ergode.model.Point;
import dev.ergode.numerics.RandomStream;
import java.util.ArrayList;
import java.util.List;

/**
 * The multinomial No-U-Turn sampler (Hoffman and Gelman 2014; Betancourt 2017).
 *
 * <p>The usual recursion is unrolled. Leaves are counted in binary, and each trailing zero of the count is a pair of
 * subtrees to merge. The candidate of the growing subtree is chosen leaf by leaf, which has the same law as choosing at
 * each merge and copies far fewer points.
 */
public final class Nuts implements Kernel {
    private static final double DIVERGENT_ENERGY_ERROR = 1000;

    // From the first of these sizes on, three steps turn a standard normal round; the others do so with a margin.
    private static final double THREE_STEP_EDGE = 1;
    private static final double THREE_STEP_TURN = 1.1;
    private static final double SEVEN_STEP_TURN = 0.52;

    /** A dense metric leaves no slow directions, so it needs less of a margin. */
    private static final double DENSE_SEVEN_STEP_TURN = 0.47;

    private final int maxDepth;
    private final Span trajectory;
    private final List<Span> subtrees = new ArrayList<>();
    private Particle head;
    private Particle tail;
    private Point chosen;
    private Point candidate;

    @SuppressWarnings("NullAway.Init") // Set by begin.
    private Metric metric;

    @SuppressWarnings("NullAway.Init")
    private RandomStream random;

    private double step;
    private double startEnergy;
    private double chosenEnergy;
    private double candidateEnergy;
    // Weights are exp(lowestEnergy − energy), so none can overflow.
    private double lowestEnergy;
    private double trajectoryWeight;
    private double subtreeWeight;
    private double acceptanceSum;
    private int depth;
    private int leaves;
    private int steps;
    private boolean divergent;
    private boolean moved;

    public Nuts(int dimension, int maxDepth) {
        this.maxDepth = maxDepth;
        trajectory = new Span(dimension);
        head = new Particle(dimension);
        tail = new Particle(dimension);
        chosen = new Point(dimension);
        candidate = new Point(dimension);
    }

    /**
     * Trajectories have 3, 7, 15, … steps, so a step longer than their turn needs saves nothing. The shorter one
     * diverges less, and does not carry each draw to the mirror image of the last.
     */
    @Override
    public double settle(double stepSize, Metric metric) {
        double sevenSteps = metric.isDense() ? DENSE_SEVEN_STEP_TURN : SEVEN_STEP_TURN;
        double enough = stepSize < THREE_STEP_EDGE ? sevenSteps : THREE_STEP_TURN;
        return metric.isFitted() ? Math.min(stepSize, enough) : stepSize;
    }

    @Override
    public void begin(Point from, Metric metric, double stepSize, RandomStream random) {
        this.metric = metric;
        this.random = random;
        head.launch(from, metric, random);
        tail.copyFrom(head);
        chosen.copyFrom(from);
        trajectory.startAt(head.momentum);
        step = stepSize;
        startEnergy = head.energy();
        chosenEnergy = startEnergy;
        lowestEnergy = startEnergy;
        trajectoryWeight = 1;
        acceptanceSum = 0;
        depth = 0;
        steps = 0;
        divergent = false;
        moved = false;
        beginSubtree();
    }

    @Override
    public Point pending() {
        return head.point;
    }

    @Override
    public boolean advance() {
        head.endStep(metric, step);
        steps++;
        double energy = head.energy();
        if (!(energy - startEnergy <= DIVERGENT_ENERGY_ERROR)) {
            divergent = true;
            return true;
        }
        acceptanceSum += Math.exp(Math.min(0, startEnergy - energy));
        weighLeaf(energy);
        if (leafTurnsSubtree()) {
            return true;
        }
        if (leaves < 1 << depth) {
            head.beginStep(metric, step);
            return false;
        }
        chooseBetweenHalves();
        depth++;
        if (trajectory.extendTurns(subtrees.getFirst()) || depth == maxDepth) {
            return true;
        }
        beginSubtree();
        return false;
    }

    @Override
    public Transition finish(Point to) {
        to.copyFrom(chosen);
        return new Transition(acceptanceSum / steps, Math.abs(step), depth, steps, divergent, moved, chosenEnergy);
    }

    private void beginSubtree() {
        if (random.uniform() < 0.5) {
            Particle kept = head;
            head = tail;
            tail = kept;
            trajectory.reverse();
            step = -step;
        }
        leaves = 0;
        subtreeWeight = 0;
        head.beginStep(metric, step);
    }

    private void weighLeaf(double energy) {
        if (energy < lowestEnergy) {
            double rescaling = Math.exp(energy - lowestEnergy);
            trajectoryWeight *= rescaling;
            subtreeWeight *= rescaling;
            lowestEnergy = energy;
        }
        double weight = Math.exp(lowestEnergy - energy);
        subtreeWeight += weight;
        if (random.uniform() * subtreeWeight < weight) {
            candidate.copyFrom(head.point);
            candidateEnergy = energy;
        }
    }

    /** Pushes the new leaf, and merges the subtrees that it completes. One is open for each set bit of the count. */
    private boolean leafTurnsSubtree() {
        int top = Integer.bitCount(leaves++);
        if (top == subtrees.size()) {
            subtrees.add(new Span(head.momentum.length));
        }
        subtrees.get(top).startAt(head.momentum);
        for (int merges = Integer.numberOfTrailingZeros(leaves); merges > 0; merges--, top--) {
            if (subtrees.get(top - 1).extendTurns(subtrees.get(top))) {
                return true;
            }
        }
        return false;
    }

    /** Favours the new half, so that the chain moves further than a plain multinomial choice would take it. */
    private void chooseBetweenHalves() {
        if (random.uniform() * trajectoryWeight < subtreeWeight) {
            Point spare = chosen;
            chosen = candidate;
            candidate = spare;
            chosenEnergy = candidateEnergy;
            moved = true;
        }
        trajectoryWeight += subtreeWeight;
    }
}
