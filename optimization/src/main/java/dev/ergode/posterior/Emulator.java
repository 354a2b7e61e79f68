package dev.ergode.posterior;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Lbfgs;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A Gaussian process for the energy, on its own scale. Points that are high or remote count as noisy, as far as the
 * marginal likelihood wants them to, so that the precision goes where the mass is. Any thread may use it.
 */
final class Emulator {
    private static final Kernels KERNELS = Kernels.best();
    private static final int BATCH = 16;
    private static final int EVALUATIONS = 30;
    // A multiple of the remoteness of the furthest low point.
    private static final double WALL = 9;
    private static final double TOLERANCE = 0.02;
    // For each sd: what a chain pays for going where the process is unsure.
    private static final double CAUTION = 3;
    // Of the squared trust. A sampler stays exact without the slope of so small a penalty, which costs as much as all
    // else.
    private static final double NEGLIGIBLE = 0.05;

    final Training training;

    private final Hyperparameters layout;
    private final double[] values;
    private final RationalKernel kernel;
    private final Cholesky cholesky;
    /** The weights of the mean, as one row. */
    private final Matrix coefficients;

    private final Straightening straightening;
    /** The remoteness at which the wall begins. */
    private final double reach;

    private Emulator(Training training, double[] values, MarginalLikelihood likelihood) {
        this.training = training;
        this.values = values;
        layout = new Hyperparameters(training);
        kernel = layout.kernel(values);
        straightening = layout.straightening(values);
        while (!likelihood.factor(values, kernel)) {
            if (!Double.isFinite(Math.exp(++values[Hyperparameters.NOISE]))) {
                throw new ArithmeticException("the surrogate could not be fitted");
            }
        }
        cholesky = likelihood.cholesky;
        coefficients = Matrix.of(cholesky.solve(training.rises));
        reach = WALL
                * training
                        .within(FittedSurface.PURSUED * training.temperature * Training.bulk(training.dimension))
                        .stream()
                        .mapToDouble(point -> training.frame.remoteness(point.position()))
                        .reduce(1, Math::max);
    }

    /** Tunes from what an earlier fit has {@link #saved}, if that suits, and afresh; the better wins. */
    static Emulator fit(Training training, double[] earlier, boolean smoothStart, Team team) {
        Hyperparameters layout = new Hyperparameters(training);
        Optional<double[]> warm = layout.restored(earlier);
        double[][] starts = {warm.orElseGet(() -> layout.start(!smoothStart)), layout.start(smoothStart)};
        Lbfgs[] descents = new Lbfgs[starts.length];
        MarginalLikelihood[] rooms = new MarginalLikelihood[team.size() > 1 ? starts.length : 1];
        Arrays.setAll(rooms, _ -> new MarginalLikelihood(training));
        int effort = warm.isPresent() ? 1 : 2;
        team.forEach(
                starts.length,
                i -> descents[i] = Lbfgs.descend(
                        rooms[i % rooms.length], starts[i], layout.variances(), effort * EVALUATIONS, TOLERANCE));
        Lbfgs best = Collections.min(List.of(descents), Comparator.comparingDouble(Lbfgs::value));
        return new Emulator(training, best.position().clone(), rooms[0]);
    }

    double[] saved() {
        return layout.saved(values);
    }

    /** The predicted energy, raised steeply where its sd exceeds the trust. A polynomial would otherwise dig holes there. */
    Batch guarded(double trust, boolean withGradients) {
        Guarded guarded = new Guarded(trust);
        return (points, count) -> {
            for (int first = 0; first < count; first += BATCH) {
                Point[] some = Arrays.copyOfRange(points, first, Math.min(count, first + BATCH));
                Matrix rows = guarded.evaluate(some);
                if (withGradients) {
                    guarded.differentiate(some, rows);
                }
            }
        };
    }

    /** Room for one thread's batch. */
    private final class Guarded {
        private final double trust;
        private final RationalKernel.Block block = new RationalKernel.Block(BATCH, training.size());
        private final Matrix whitened = Matrix.byRows(BATCH, training.size());
        private final double[] byVariance = new double[BATCH];
        private final double[] norms = new double[BATCH];

        Guarded(double trust) {
            this.trust = trust;
        }

        /** Leaves only the wall's part in each gradient, and returns the points as rows. */
        Matrix evaluate(Point[] points) {
            int n = training.size();
            List<double[]> positions = new ArrayList<>();
            for (Point point : points) {
                positions.add(point.position);
            }
            Matrix z = straightening.rows(positions);
            kernel.fill(z, block);
            cholesky.whiten(block.values(), points.length, whitened);
            for (int i = 0; i < points.length; i++) {
                int at = whitened.start(i);
                norms[i] = KERNELS.dot(z.array(), z.start(i), z.array(), z.start(i), z.columns());
                double variance = (kernel.amplitude + kernel.quadratic) * norms[i] * norms[i]
                        - KERNELS.dot(whitened.array(), at, whitened.array(), at, n);
                double excess = Math.max(0, variance) / (trust * trust);
                double root = Math.sqrt(Math.sqrt(1 + excess * excess));
                byVariance[i] = excess < NEGLIGIBLE ? 0 : CAUTION * excess / (2 * trust * root * root * root);
                points[i].value = training.lowest
                        + KERNELS.dot(block.values().array(), at, coefficients.array(), coefficients.start(0), n)
                        + CAUTION * trust * (root - 1);
                addWall(points[i]);
            }
            return z;
        }

        /** Follows {@link #evaluate}. */
        void differentiate(Point[] points, Matrix z) {
            Matrix weights = block.values();
            if (Arrays.stream(byVariance, 0, points.length).anyMatch(slope -> slope != 0)) {
                cholesky.finishSolving(whitened, points.length, weights);
            }
            for (int i = 0; i < points.length; i++) {
                weights.scaleRow(i, -2 * byVariance[i]);
                KERNELS.axpy(
                        1,
                        coefficients.array(),
                        coefficients.start(0),
                        weights.array(),
                        weights.start(i),
                        training.size());
            }
            Matrix slopes = kernel.slopes(z, block, weights).total();
            for (int i = 0; i < points.length; i++) {
                double ownVariance = 4 * (kernel.amplitude + kernel.quadratic) * norms[i] * byVariance[i];
                for (int j = 0, at = z.start(i); j < training.dimension; j++) {
                    points[i].gradient[j] += (slopes.array()[at + j] + ownVariance * z.array()[at + j])
                            * straightening.slope(j, points[i].position[j]);
                }
            }
        }
    }

    /** Far from all points the variance levels off, and a saddle would fall without end. */
    private void addWall(Point point) {
        double height = training.temperature * Training.bulk(training.dimension);
        double beyond = training.frame.remoteness(point.position) / reach - 1;
        Arrays.fill(point.gradient, 0);
        if (beyond > 0) {
            double[] z = training.frame.standard(point.position);
            point.value += height * beyond * beyond;
            for (int j = 0; j < z.length; j++) {
                point.gradient[j] += 4
                        * height
                        * beyond
                        * z[j]
                        / (z.length * reach * training.frame.scales()[j]);
            }
        }
    }

    /** The covariances of the energy at some points, given the training, and each point's noise. */
    @SuppressWarnings("ArrayRecordComponent")
    record Belief(Matrix covariances, double[] noises) {}

    Belief belief(List<double[]> positions) {
        Matrix z = straightening.rows(positions);
        Matrix cross = kernel.at(z).values();
        Matrix means = cross.timesTransposed(coefficients);
        Matrix explained = Matrix.byRows(z.rows(), training.size());
        cholesky.whiten(cross, z.rows(), explained);
        Matrix taken = explained.timesTransposed(explained);
        Matrix covariances = layout.kernel(values, z).at(z).values();
        double[] noises = new double[z.rows()];
        Arrays.setAll(
                noises,
                i -> MarginalLikelihood.JITTER * covariances.get(i, i)
                        + Arrays.stream(layout.noises(values, positions.get(i), means.get(i, 0)))
                                .sum());
        int from = taken.start(0);
        KERNELS.axpy(-1, taken.array(), from, covariances.array(), from, taken.start(z.rows()) - from);
        return new Belief(covariances, noises);
    }
}
