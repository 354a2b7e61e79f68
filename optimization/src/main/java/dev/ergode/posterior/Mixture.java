package dev.ergode.posterior;

import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Normals fitted to some points by expectation-maximisation, and widened to propose more of them. */
final class Mixture {
    private static final Kernels KERNELS = Kernels.best();
    private static final int MOST_COMPONENTS = 40;
    private static final int POINTS_PER_AXIS = 14;
    private static final int STEPS = 7;
    // In the frame's variances.
    private static final double RIDGE = 1e-11;
    // A share of each component has this much more variance.
    private static final double WIDE_SHARE = 0.15;
    private static final double WIDE = 2;

    private final Frame frame;
    private final List<Component> components;
    private final double[] shares;
    private final int dimension;

    /** Its maps take {@linkplain Frame#rows rows} to standard normal coordinates, and those with a 1 back. */
    private record Component(double share, Matrix whitening, Matrix colouring, double logDeterminant) {}

    private Mixture(Frame frame, List<Component> components) {
        this.frame = frame;
        this.components = components;
        dimension = frame.centre().length;
        double total = components.stream().mapToDouble(Component::share).sum();
        shares = components.stream().mapToDouble(each -> each.share / total).toArray();
    }

    static Mixture fit(List<double[]> points, RandomStream random) {
        Frame spread = Frame.of(points);
        Frame frame = spread.atLeast(1, spread);
        Matrix rows = frame.rows(points);
        Matrix columns = rows.transposed();
        int count = Math.clamp(points.size() / (POINTS_PER_AXIS * frame.centre().length), 1, MOST_COMPONENTS);
        double[][] memberships = nearest(rows, count, random);
        for (int step = 1; ; step++) {
            Mixture mixture = new Mixture(
                    frame,
                    Arrays.stream(memberships)
                            .flatMap(weights -> component(columns, weights).stream())
                            .toList());
            if (step == STEPS) {
                return mixture;
            }
            memberships = mixture.logTerms(mixture.norms(rows), 1);
            double[] totals = exponentiate(memberships, new double[rows.rows()]);
            for (double[] weights : memberships) {
                Arrays.setAll(weights, i -> weights[i] / totals[i]);
            }
        }
    }

    /** For each centre, 1 for the points nearest to it. Centres favour remote points (k-means++), and so the tails. */
    private static double[][] nearest(Matrix rows, int count, RandomStream random) {
        List<double[]> points =
                IntStream.range(0, rows.rows()).mapToObj(rows::row).toList();
        double[] distances = new double[points.size()];
        Arrays.fill(distances, 1e100);
        int[] owners = new int[points.size()];
        for (int k = 0; k < count; k++) {
            double total = Arrays.stream(distances).sum();
            double[] centre = total == 0
                    ? points.getFirst()
                    : Weights.resample(
                                    points,
                                    Arrays.stream(distances)
                                            .map(each -> each / total)
                                            .toArray(),
                                    1,
                                    random)
                            .getFirst();
            for (int i = 0; i < owners.length; i++) {
                double distance = Statistics.squaredDistance(points.get(i), centre);
                owners[i] = distance < distances[i] ? k : owners[i];
                distances[i] = Math.min(distances[i], distance);
            }
        }
        double[][] memberships = new double[count][owners.length];
        for (int i = 0; i < owners.length; i++) {
            memberships[owners[i]][i] = 1;
        }
        return memberships;
    }

    /** There is none for too few points, unless they are all there are. */
    private static Optional<Component> component(Matrix columns, double[] weights) {
        int d = columns.rows() - 1;
        Matrix weighed = Matrix.byRows(d + 1, weights.length);
        for (int j = 0; j <= d; j++) {
            for (int i = 0, at = columns.start(j); i < weights.length; i++) {
                weighed.array()[at + i] = columns.array()[at + i] * weights[i];
            }
        }
        Matrix sums = weighed.timesTransposed(columns);
        double total = sums.get(d, d);
        if (total < Math.min(2.0 * d + 2, weights.length / 2.0)) {
            return Optional.empty();
        }
        double[] mean = new double[d];
        Arrays.setAll(mean, j -> sums.get(d, j) / total);
        Matrix covariance = Matrix.byRows(d, d);
        for (int i = 0; i < d; i++) {
            for (int j = 0; j < d; j++) {
                covariance.set(
                        i,
                        j,
                        sums.get(i, j) / total - mean[i] * mean[j] + (i == j ? RIDGE * (1 + mean[i] * mean[i]) : 0));
            }
        }
        Cholesky cholesky = Cholesky.of(covariance);
        Matrix inverse = cholesky.inverseOfLower().transposed();
        Matrix root = cholesky.lower().transposed();
        Matrix whitening = Matrix.byRows(d + 1, d);
        Matrix colouring = Matrix.byRows(d + 1, d);
        for (int j = 0; j < d; j++) {
            whitening.setRow(j, inverse.row(j));
            colouring.setRow(j, root.row(j));
        }
        whitening.setRow(d, Matrix.of(mean).times(inverse).row(0));
        whitening.scaleRow(d, -1);
        colouring.setRow(d, mean);
        return Optional.of(new Component(total, whitening, colouring, cholesky.logDeterminantOfLower()));
    }

    List<double[]> draw(int count, RandomStream random) {
        return Weights.resample(components, shares, count, random).stream()
                .map(component -> {
                    double width = Math.sqrt(inflation() * (random.uniform() < WIDE_SHARE ? WIDE : 1));
                    double[] latent = new double[dimension + 1];
                    Arrays.setAll(latent, j -> j < dimension ? width * random.normal() : 1);
                    double[] z = Matrix.of(latent).times(component.colouring).row(0);
                    Arrays.setAll(z, j -> frame.centre()[j] + frame.scales()[j] * z[j]);
                    return z;
                })
                .toList();
    }

    /** Those of {@link #draw}. */
    double[] logDensities(List<double[]> points) {
        double[][] norms = norms(frame.rows(points));
        double[] tops = new double[points.size()];
        double[] wideTops = new double[points.size()];
        double[] usual = exponentiate(logTerms(norms, inflation()), tops);
        double[] wide = exponentiate(logTerms(norms, inflation() * WIDE), wideTops);
        double logVolume = Arrays.stream(frame.scales()).map(Math::log).sum() + dimension * Math.log(2 * Math.PI) / 2;
        Arrays.setAll(
                usual,
                i -> wideTops[i]
                        - logVolume
                        + Math.log(
                                (1 - WIDE_SHARE) * usual[i] * Math.exp(tops[i] - wideTops[i]) + WIDE_SHARE * wide[i]));
        return usual;
    }

    private double inflation() {
        return 1 + 0.6 / Math.sqrt(dimension);
    }

    /** By component and point, the squared distance. */
    private double[][] norms(Matrix rows) {
        double[][] norms = new double[components.size()][rows.rows()];
        Matrix latent = Matrix.byRows(rows.rows(), dimension);
        for (int k = 0; k < norms.length; k++) {
            latent.clearRows(rows.rows());
            latent.addProduct(rows, components.get(k).whitening);
            for (int i = 0; i < rows.rows(); i++) {
                norms[k][i] = KERNELS.dot(latent.array(), latent.start(i), latent.array(), latent.start(i), dimension);
            }
        }
        return norms;
    }

    private double[][] logTerms(double[][] norms, double variance) {
        double[][] logs = new double[norms.length][norms[0].length];
        for (int k = 0; k < logs.length; k++) {
            Arrays.fill(
                    logs[k],
                    Math.log(shares[k]) - components.get(k).logDeterminant - dimension * Math.log(variance) / 2);
            KERNELS.axpy(-0.5 / variance, norms[k], logs[k]);
        }
        return logs;
    }

    /** Takes each point's largest log, which goes to the tops, off its logs, replaces them with exponentials, and sums them. */
    private static double[] exponentiate(double[][] logs, double[] tops) {
        Arrays.fill(tops, Double.NEGATIVE_INFINITY);
        for (double[] each : logs) {
            for (int i = 0; i < tops.length; i++) {
                tops[i] = Math.max(tops[i], each[i]);
            }
        }
        double[] totals = new double[tops.length];
        for (double[] each : logs) {
            KERNELS.axpy(-1, tops, each);
            KERNELS.exp(each, 0, each.length);
            KERNELS.axpy(1, each, totals);
        }
        return totals;
    }
}
