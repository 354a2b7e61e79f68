package dev.ergode.sampling;

import dev.ergode.dynamics.Hamiltonian;
import dev.ergode.dynamics.Pace;
import dev.ergode.dynamics.Walk;
import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.model.SamplingException;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;

/**
 * Two chains of unadjusted HMC that are given the same momenta. How fast they close in bounds how fast one mixes.
 *
 * @param steps in each trajectory
 */
public record Coupling(double stepSize, int steps, long seed) {
    // Closer than this share of their first distance, rounding takes over.
    private static final double MET = 1e-10;

    public Coupling {
        InputException.require(stepSize > 0 && steps >= 1, "a coupling needs a positive step size and count of steps");
    }

    /** Their distance at two of the potential's guesses, and after each trajectory until they meet. */
    public double[] distances(Potential potential, int trajectories) {
        InputException.require(
                potential.hasGradient() && trajectories >= 1, "a coupling needs a gradient and a trajectory");
        RandomStream guesses = RandomStream.of(seed, 1);
        Walk one = walk(potential, guesses);
        Walk other = walk(potential, guesses);
        double[] distances = new double[trajectories + 1];
        for (int i = 0; ; i++) {
            distances[i] = Math.sqrt(Statistics.squaredDistance(one.point().position, other.point().position));
            if (i == trajectories || distances[i] < MET * distances[0]) {
                return Arrays.copyOf(distances, i + 1);
            }
            if (one.next().divergent() || other.next().divergent()) {
                throw new SamplingException(
                        "the step size " + stepSize + " is unstable, or f is not finite, in trajectory " + (i + 1));
            }
        }
    }

    /** The factor by which a trajectory shrinks their distance, once only the slowest direction is left. */
    public double contraction(Potential potential, int trajectories) {
        double[] distances = distances(potential, trajectories);
        int last = distances.length - 1;
        return Math.pow(distances[last] / distances[last / 2], 1.0 / (last - last / 2));
    }

    private Walk walk(Potential potential, RandomStream guesses) {
        Walk walk = new Walk(
                Hamiltonian.leapfrog(potential.dimension(), false, Pace.ofSteps(steps)), potential, stepSize, seed);
        double[] start = new double[potential.dimension()];
        potential.guess(guesses, start);
        walk.moveTo(start);
        return walk;
    }
}
