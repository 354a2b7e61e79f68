package dev.ergode.stan.code;

import dev.ergode.numerics.Team;
import dev.ergode.stan.passes.Part;
import dev.ergode.stan.passes.Passes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** A long sum, as a plan for each of its parts. Its own frame has only the inputs, and then the outputs. */
final class SplitPlan implements Compiled {
    private final List<RunParts.Piece> pieces;
    private final int[] outputSlots;

    private SplitPlan(List<RunParts.Piece> pieces, int inputs) {
        this.pieces = pieces;
        outputSlots = new int[pieces.getFirst().plan().outputs().length];
        Arrays.setAll(outputSlots, output -> Planner.FIRST_INPUT + inputs + output);
    }

    /** Empties the queue. */
    static Compiled of(Deque<Part> parts, int inputs) {
        LoopClasses classes = new LoopClasses();
        List<RunParts.Piece> pieces = new ArrayList<>();
        Passes.optimize(
                parts,
                inputs,
                part -> pieces.add(new RunParts.Piece(new Plan(part.formula(), classes), part.inputs())));
        return pieces.size() == 1 ? pieces.getFirst().plan() : new SplitPlan(pieces, inputs);
    }

    int parts() {
        return pieces.size();
    }

    @Override
    public Step[] steps(int capacity, Team team) {
        return new Step[] {new RunParts(pieces, outputSlots, capacity, team)};
    }

    @Override
    public Frame newFrame() {
        return new Frame(outputSlots[outputSlots.length - 1] + 1);
    }

    @Override
    public int[] outputSlots() {
        return outputSlots;
    }

    @Override
    public double[] outputs() {
        return new double[outputSlots.length];
    }

    @Override
    public boolean sharesReads() {
        return true;
    }

    @Override
    public LoopClasses classes() {
        return pieces.getFirst().plan().classes();
    }

    @Override
    public String toString() {
        return "The first of " + pieces.size() + " parts:\n" + pieces.getFirst().plan();
    }
}
