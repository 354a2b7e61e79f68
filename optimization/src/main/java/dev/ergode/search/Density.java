package dev.ergode.search;

import dev.ergode.flow.Flow;
import dev.ergode.numerics.RandomStream;
import dev.ergode.space.Cube;
import dev.ergode.space.Domain;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * ln q, the log density of the points tried: a flow along the ordered axes, times each choice's frequency. Far from the
 * points it is floored by the uniform density, since it would otherwise reward corners without end.
 */
final class Density implements Cost {
    private final Cube cube;
    private final int[] ordered;
    private final Flow flow;
    private final double logFloor;
    /** For each axis of choices, the log of each one's frequency against an even share. */
    private final double[][] logShares;

    Density(Cube cube, List<Result> results, List<double[]> pending, Flow.Fitter fitter, RandomStream random) {
        List<double[]> positions = Stream.concat(results.stream().map(Result::position), pending.stream())
                .toList();
        this.cube = cube;
        ordered = IntStream.range(0, cube.dimension()).filter(cube::isOrdered).toArray();
        double[][] points = new double[positions.size()][];
        for (int i = 0; i < points.length; i++) {
            points[i] = along(positions.get(i));
            for (int k = 0; k < ordered.length; k++) {
                // A flow needs continuous input, so integers are spread over their cells.
                points[i][k] += cube.isReal(ordered[k])
                        ? 0
                        : random.uniform(-0.5, 0.5) / cube.domain(ordered[k]).size();
            }
        }
        flow = fitter.seed(random.below(Integer.MAX_VALUE)).fit(points);
        logFloor = -Math.log(positions.size() + 1.0);
        logShares = new double[cube.dimension()][0];
        for (int axis = 0; axis < logShares.length; axis++) {
            if (cube.domain(axis) instanceof Domain.Choices choices) {
                double[] counts = new double[(int) choices.size()];
                for (double[] position : positions) {
                    counts[choices.indexAt(position[axis])]++;
                }
                Arrays.setAll(counts, i -> Math.log((counts[i] + 1) * counts.length / (points.length + counts.length)));
                logShares[axis] = counts;
            }
        }
    }

    @Override
    public double[] at(double[][] positions) {
        double[] logs =
                flow.logDensities(Arrays.stream(positions).map(this::along).toArray(double[][]::new));
        Arrays.setAll(logs, i -> floored(logs[i]) + logShare(positions[i]));
        return logs;
    }

    @Override
    public double at(double[] position, double[] gradient) {
        double[] slopes = new double[flow.dimension()];
        double log = flow.logDensity(along(position), slopes);
        double weight = Math.exp(log - floored(log));
        for (int k = 0; k < ordered.length; k++) {
            gradient[ordered[k]] += weight * slopes[k];
        }
        return floored(log) + logShare(position);
    }

    /** Normal steps from the centre in the flow's latent space, which take on the shape of the points tried. */
    double[][] around(double[] centre, double[] lengths, RandomStream random) {
        double[] latent = flow.toLatent(along(centre));
        double[][] latents = new double[lengths.length][latent.length];
        for (int i = 0; i < latents.length; i++) {
            for (int k = 0; k < latent.length; k++) {
                latents[i][k] = latent[k] + lengths[i] * random.normal() / Math.sqrt(latent.length);
            }
        }
        double[][] points = flow.fromLatent(latents);
        double[][] positions = new double[points.length][];
        for (int i = 0; i < points.length; i++) {
            positions[i] = centre.clone();
            for (int k = 0; k < ordered.length; k++) {
                positions[i][ordered[k]] = points[i][k];
            }
        }
        return positions;
    }

    private double floored(double log) {
        return Math.max(log, logFloor) + Math.log1p(Math.exp(-Math.abs(log - logFloor)));
    }

    private double logShare(double[] position) {
        double sum = 0;
        for (int axis = 0; axis < position.length; axis++) {
            if (cube.domain(axis) instanceof Domain.Choices choices) {
                sum += logShares[axis][choices.indexAt(position[axis])];
            }
        }
        return sum;
    }

    /** With no ordered axis the flow has one constant coordinate. */
    private double[] along(double[] position) {
        double[] point = new double[Math.max(1, ordered.length)];
        for (int k = 0; k < ordered.length; k++) {
            point[k] = position[ordered[k]];
        }
        return point;
    }
}
