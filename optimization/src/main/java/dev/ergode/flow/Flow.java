package dev.ergode.flow;

import dev.ergode.model.InputException;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A sliced iterative normalizing flow (Dai and Seljak 2021, arXiv:2007.00674): an invertible map that takes some points
 * to standard normal ones, and so a density for them. It does not change once fitted, and any thread may use it.
 */
public final class Flow {
    // Its square must not overflow.
    private static final double LARGEST = 1e150;

    private static final int PATIENCE = 5;
    private static final int MOST_LAYERS = 200;
    private static final int HELD_OUT_SHARE = 5;

    private final int dimension;
    private final Whitening whitening;
    private final List<Layer> layers;

    /**
     * How to fit a flow.
     *
     * @param layers how many, or −1 for as many as raise the density of a held-out fifth of the points
     * @param bandwidth above 1 gives a smoother density
     * @param steps the most steps that the search for each layer's directions may take
     * @param leastSd is added to the spread of each coordinate
     */
    public record Fitter(int layers, double bandwidth, int steps, double leastSd, long seed) {
        public Fitter {
            InputException.require(layers >= -1 && steps >= 0, "a flow's layers and steps cannot be negative");
            InputException.require(bandwidth > 0 && bandwidth < 1e6, "a flow's bandwidth must be above 0");
        }

        public Fitter layers(int count) {
            return new Fitter(count, bandwidth, steps, leastSd, seed);
        }

        public Fitter bandwidth(double factor) {
            return new Fitter(layers, factor, steps, leastSd, seed);
        }

        public Fitter seed(long value) {
            return new Fitter(layers, bandwidth, steps, leastSd, value);
        }

        public Flow fit(double[][] points) {
            InputException.require(points.length > 0 && points[0].length > 0, "a flow needs at least one point");
            check(points, points[0].length);
            for (double[] point : points) {
                InputException.require(
                        Arrays.stream(point).allMatch(x -> Math.abs(x) <= LARGEST),
                        "a flow needs finite points, within ±1e150");
            }
            return grow(points, this);
        }
    }

    private Flow(int dimension, Whitening whitening, List<Layer> layers) {
        this.dimension = dimension;
        this.whitening = whitening;
        this.layers = List.copyOf(layers);
    }

    public static Flow fit(double[][] points) {
        return fitter().fit(points);
    }

    public static Fitter fitter() {
        return new Fitter(-1, 1, 200, 0, 0);
    }

    private static Flow grow(double[][] points, Fitter settings) {
        int d = points[0].length;
        RandomStream random = RandomStream.of(settings.seed);
        int held = settings.layers < 0 ? points.length / HELD_OUT_SHARE : 0;
        double[][] shuffled = points.clone();
        for (int i = 0; i < held; i++) {
            int other = i + random.below(points.length - i);
            double[] point = shuffled[other];
            shuffled[other] = shuffled[i];
            shuffled[i] = point;
        }
        int n = points.length - held;
        Whitening whitening = new Whitening(points, settings.leastSd);
        Matrix training = whitening.forward(Arrays.copyOfRange(shuffled, held, points.length));
        Matrix testing = held == 0 ? Matrix.byRows(0, d) : whitening.forward(Arrays.copyOf(shuffled, held));
        double[] logDeterminants = new double[held];
        List<Layer> layers = new ArrayList<>();
        int best = 0;
        double bestDensity = Arrays.stream(logNormal(testing, logDeterminants)).sum();
        // Few points in many dimensions show chance shapes, of which a layer should take only a part.
        double damping = Math.clamp(1 - 0.25 * Math.log10((double) n / d), 0.2, 0.8);
        while (settings.layers < 0
                ? held > 0 && layers.size() < Math.min(best + PATIENCE, MOST_LAYERS)
                : layers.size() < settings.layers) {
            int count = d <= 8 || n < 20 * d ? d : 8;
            Matrix directions = Directions.find(training, count, Math.min(n / d, settings.steps), random);
            Layer layer = new Layer(training, directions, settings.bandwidth, damping);
            layers.add(layer);
            layer.forward(training, new double[n]);
            layer.forward(testing, logDeterminants);
            double density = Arrays.stream(logNormal(testing, logDeterminants)).sum();
            if (density > bestDensity || held == 0) {
                best = layers.size();
                bestDensity = density;
            }
        }
        return new Flow(d, whitening, layers.subList(0, best));
    }

    public int dimension() {
        return dimension;
    }

    public int layers() {
        return layers.size();
    }

    public double logDensity(double[] point) {
        return logDensities(new double[][] {point})[0];
    }

    public double[] logDensities(double[][] points) {
        double[] logDeterminants = new double[points.length];
        Arrays.fill(logDeterminants, whitening.logDeterminant);
        return logNormal(forward(points, logDeterminants), logDeterminants);
    }

    /** The log density, with its gradient into the given array. */
    public double logDensity(double[] point, double[] gradient) {
        check(new double[][] {point, gradient}, dimension);
        Matrix latent = whitening.forward(new double[][] {point});
        double[] logDeterminant = {whitening.logDeterminant};
        double[][] inputs = new double[layers.size()][];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = latent.row(0);
            layers.get(i).forward(latent, logDeterminant);
        }
        double logDensity = logNormal(latent, logDeterminant)[0];
        latent.scaleRow(0, -1);
        for (int i = inputs.length - 1; i >= 0; i--) {
            layers.get(i).pullBack(inputs[i], latent);
        }
        whitening.pullBack(latent).copyRow(0, gradient);
        return logDensity;
    }

    /** From a point to its place among standard normal ones. */
    public double[] toLatent(double[] point) {
        return forward(new double[][] {point}, new double[1]).row(0);
    }

    public double[] fromLatent(double[] latent) {
        return fromLatent(new double[][] {latent})[0];
    }

    public double[][] fromLatent(double[][] latents) {
        check(latents, dimension);
        if (latents.length == 0) {
            return latents;
        }
        Matrix points = Matrix.of(latents);
        for (Layer layer : layers.reversed()) {
            layer.inverse(points);
        }
        return whitening.inverse(points);
    }

    public double[][] draw(int count, long seed) {
        RandomStream random = RandomStream.of(seed);
        double[][] latents = new double[count][dimension];
        for (double[] latent : latents) {
            random.fillNormal(latent);
        }
        return fromLatent(latents);
    }

    private Matrix forward(double[][] points, double[] logDeterminants) {
        check(points, dimension);
        Matrix latent = points.length == 0 ? Matrix.byRows(0, dimension) : whitening.forward(points);
        for (Layer layer : layers) {
            layer.forward(latent, logDeterminants);
        }
        return latent;
    }

    private static double[] logNormal(Matrix latent, double[] logDeterminants) {
        double[] densities = new double[latent.rows()];
        for (int row = 0; row < densities.length; row++) {
            int from = latent.start(row);
            double norm = Kernels.best().dot(latent.array(), from, latent.array(), from, latent.columns());
            densities[row] = logDeterminants[row] - (norm + latent.columns() * Math.log(2 * Math.PI)) / 2;
        }
        return densities;
    }

    private static void check(double[][] points, int dimension) {
        for (double[] point : points) {
            if (point.length != dimension) {
                throw new InputException("a point has " + point.length + " coordinates, and the flow has " + dimension);
            }
        }
    }
}
