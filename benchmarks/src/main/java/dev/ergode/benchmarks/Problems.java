package dev.ergode.benchmarks;

import static dev.ergode.space.Parameter.choice;
import static dev.ergode.space.Parameter.integer;
import static dev.ergode.space.Parameter.logInteger;
import static dev.ergode.space.Parameter.logReal;
import static dev.ergode.space.Parameter.real;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.log;
import static java.lang.Math.pow;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;

import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The problems on which the optimizer is tuned. Their shifts and rotations come from their names. */
final class Problems {
    private Problems() {}

    static List<Problem> all() {
        List<Problem> all = new ArrayList<>(smooth());
        all.addAll(rugged());
        all.addAll(basins());
        all.addAll(curveFits());
        all.addAll(awkward());
        all.addAll(learners());
        all.add(rotated("ellipsoid", 30, 360, z -> ellipsoid(z, 100)));
        all.add(rotated("funnel", 30, 360, z -> 10 - 10 * exp(-sqrt(ellipsoid(z, 1)) / 25) + ripple(z, 5) / 40));
        all.add(separable("banana", 30, 360, Problems::banana));
        all.add(separable("levy", 40, 480, Problems::levy));
        all.add(separable("dixon-price", 50, 600, Problems::dixonPrice));
        all.add(rotated("cone", 50, 600, z -> sqrt(ellipsoid(z, 10)) + 0.3 * ripple(z, 3) / z.length));
        return all;
    }

    private static List<Problem> smooth() {
        return List.of(
                rotated("ellipsoid", 8, 100, z -> ellipsoid(z, 1e4)),
                separable("ellipsoid", 16, 190, z -> ellipsoid(skew(z), 1e3)),
                rotated("skewed", 6, 80, z -> ellipsoid(skew(z), 100)),
                rotated("powers", 10, 120, z -> sqrt(sum(z.length, i -> pow(abs(z[i]), 2 + 4.0 * i / z.length)))),
                rotated("ridge", 5, 70, z -> z[0] * z[0] + 10 * sqrt(sum(z.length - 1, i -> z[i + 1] * z[i + 1]))),
                rotated("sector", 6, 80, z -> sum(z.length, i -> z[i] * z[i] * (z[i] > 0 ? 30 : 1))),
                rotated("banana", 4, 60, Problems::banana),
                rotated("banana", 8, 100, Problems::banana),
                separable("dixon-price", 10, 120, Problems::dixonPrice),
                separable("zakharov", 6, 80, Problems::zakharov),
                rotated("student", 8, 100, z -> 6 * Math.log1p(ellipsoid(z, 30) / 4)),
                rotated("absolute", 7, 90, z -> sum(z.length, i -> (1 + i) * abs(z[i]))),
                rotated("embedded", 20, 150, z -> ellipsoid(skew(Arrays.copyOf(z, 3)), 10)),
                separable("sparse", 20, 150, z -> banana(Arrays.copyOf(z, 4))));
    }

    private static List<Problem> rugged() {
        return List.of(
                separable("levy", 10, 120, Problems::levy),
                rotated("levy", 6, 80, Problems::levy),
                separable("tang", 8, 100, z -> sum(z.length, i -> tang(z[i]))),
                rotated("griewank", 8, 100, Problems::griewank),
                rotated("rippled", 6, 80, z -> ellipsoid(z, 5) + 2 * ripple(z, 4)),
                separable("rippled", 12, 140, z -> ellipsoid(z, 1) + 4 * ripple(z, 3.7)),
                rotated("funnel", 8, 100, z -> 10 - 10 * exp(-sqrt(ellipsoid(z, 3)) / 9) + ripple(z, 5) / 12),
                separable("alpine", 5, 70, z -> sum(z.length, i -> abs(z[i] * sin(z[i]) + 0.1 * z[i]) + abs(z[i]) / 5)),
                separable("combed", 6, 80, z -> ellipsoid(z, 3) + 12 * ripple(z, 5.5)),
                separable("combed", 9, 110, z -> ellipsoid(z, 2) + 7 * ripple(z, 7)),
                separable("combed", 14, 170, z -> sum(z.length, i -> 4 * abs(z[i])) + 6 * ripple(skew(z), 4)),
                rotated("combed", 7, 90, z -> ellipsoid(z, 2) + 8 * ripple(z, 6)),
                rotated("steps", 6, 80, z -> sum(z.length, i -> (1 + i) * pow(Math.rint(3 * z[i]) / 3, 2))));
    }

    private static List<Problem> basins() {
        return List.of(
                new Problem("goldstein-2", Space.box(2, -2, 2), 50, point -> goldstein(point.toArray())),
                wells("wells", 3, 50, 5, false),
                wells("wells", 5, 70, 3, false),
                wells("wells", 7, 100, 2, false),
                wells("modes", 4, 60, 3, true),
                wells("modes", 8, 100, 2, true),
                wells("modes", 12, 150, 2, true));
    }

    private static List<Problem> curveFits() {
        return List.of(
                fit(
                        "decays-4",
                        Space.of(real("a", 0, 10), logReal("r", 0.3, 30), real("b", 0, 10), logReal("s", 0.01, 3)),
                        60,
                        new double[] {6, 4, 2.5, 0.3},
                        (p, t) -> p[0] * exp(-p[1] * t) + p[2] * exp(-p[3] * t)),
                fit(
                        "growth-4",
                        Space.of(real("top", 1, 20), real("rate", 0.2, 6), real("middle", 0, 5), real("base", -3, 3)),
                        60,
                        new double[] {8, 2.4, 3.1, 1},
                        (p, t) -> p[3] + p[0] / (1 + exp(-p[1] * (t - p[2])))),
                fit(
                        "oscillator-5",
                        Space.of(
                                real("a", 0, 8),
                                real("damping", 0, 2),
                                real("w", 1, 6),
                                real("phase", -2, 2),
                                real("c", -2, 2)),
                        80,
                        new double[] {5, 0.5, 2.7, 0.6, -0.5},
                        (p, t) -> p[4] + p[0] * exp(-p[1] * t) * cos(p[2] * t + p[3])),
                fit(
                        "peaks-7",
                        Space.of(
                                real("a", 0, 10),
                                real("m", 0, 3),
                                logReal("s", 0.1, 2),
                                real("b", 0, 10),
                                real("n", 2, 5),
                                logReal("t", 0.1, 2),
                                real("c", -2, 2)),
                        100,
                        new double[] {7, 1.8, 0.35, 4, 3.1, 0.7, 0.5},
                        (p, t) -> p[6]
                                + p[0] * exp(-pow((t - p[1]) / p[2], 2) / 2)
                                + p[3] * exp(-pow((t - p[4]) / p[5], 2) / 2)));
    }

    private static List<Problem> awkward() {
        Space learner = Space.of(
                logReal("rate", 1e-5, 1),
                logInteger("width", 4, 512),
                integer("depth", 1, 8),
                logReal("decay", 1e-7, 0.1),
                real("dropout", 0, 0.8));
        Space mixed = Space.of(
                choice("kind", 0, 1, 2, 3),
                choice("mode", 0, 1, 2),
                integer("n", 0, 12),
                real("x", -3, 3),
                real("y", -3, 3),
                real("z", -3, 3));
        return List.of(
                new Problem("learner-5", learner, 60, Problems::learner, 0, 1e-4),
                new Problem("mixed-6", mixed, 80, point -> mixed(point.toArray())),
                separable("edge", 8, 100, z -> ellipsoid(skew(z), 10), 7),
                rotated("noisy", 4, 80, z -> ellipsoid(skew(z), 10)).withNoise(3),
                separable("noisy", 10, 120, z -> sqrt(1 + ellipsoid(z, 10)) - 1).withNoise(0.3),
                rotated("failing", 6, 80, z -> z[0] + z[1] > 1 ? Double.NaN : ellipsoid(skew(z), 20)),
                rotated("cliff", 5, 70, z -> z[1] < -1.5 ? 1e12 : ellipsoid(skew(z), 20)));
    }

    /** Each minimum is the lowest value that long searches found. */
    private static List<Problem> learners() {
        Space ridge = Space.of(
                integer("inputs", 1, 9),
                logReal("ridge", 1e-4, 100),
                logReal("rate", 1e-4, 10),
                logReal("tube", 0.01, 2));
        Space boosting = Space.of(
                logReal("rate", 0.01, 1),
                logInteger("rounds", 2, 100),
                integer("bins", 1, 12),
                logReal("shrinkage", 0.1, 100));
        double[] ridgeMinima = {0.26738, 0.3203, 0.34135, 0.37273, 0.29575, 0.32345};
        double[] boostingMinima = {0.29287, 0.3669};
        List<Problem> learners = new ArrayList<>();
        for (int seed = 0; seed < ridgeMinima.length; seed++) {
            learners.add(learner("ridge-" + seed, ridge, new Learners(seed)::kernelRidge, ridgeMinima[seed]));
        }
        for (int seed = 0; seed < boostingMinima.length; seed++) {
            learners.add(learner("boosting-" + seed, boosting, new Learners(seed)::boosting, boostingMinima[seed]));
        }
        return learners;
    }

    private static Problem learner(String name, Space space, ToDoubleFunction<Point> error, double minimum) {
        return new Problem(name, space, 60, point -> error.applyAsDouble(point) - minimum, 0, 1e-4);
    }

    private static Problem separable(String family, int dimension, int budget, ToDoubleFunction<double[]> f) {
        return separable(family, dimension, budget, f, 3.5);
    }

    /** The optimum of f is at 0. If the shift takes that out of the box, f must be a sum of terms that grow away from it. */
    private static Problem separable(
            String family, int dimension, int budget, ToDoubleFunction<double[]> f, double reach) {
        String name = family + "-" + dimension;
        RandomStream random = RandomStream.of(name.hashCode());
        double[] shift = vector(dimension, _ -> random.uniform(-reach, reach));
        double least = f.applyAsDouble(vector(dimension, i -> Math.clamp(shift[i], -5, 5) - shift[i]));
        return new Problem(name, Space.box(dimension, -5, 5), budget, point -> {
            double[] x = point.toArray();
            return f.applyAsDouble(vector(dimension, i -> x[i] - shift[i])) - least;
        });
    }

    private static Problem rotated(String family, int dimension, int budget, ToDoubleFunction<double[]> f) {
        Matrix rotation = rotation(dimension, RandomStream.of(family.hashCode() + dimension));
        return separable("r-" + family, dimension, budget, z -> f.applyAsDouble(times(rotation, z)));
    }

    /** Rotated wells of unequal depth: bumps that flatten out, or else the bowls of a negative log density. */
    private static Problem wells(String family, int dimension, int budget, int count, boolean logged) {
        RandomStream random = RandomStream.of(family.hashCode() + dimension);
        List<ToDoubleFunction<double[]>> wells = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            Matrix rotation = rotation(dimension, random);
            double[] centre = vector(dimension, _ -> random.uniform(-3.5, 3.5));
            double raised = k == 0 ? 0 : random.uniform(0.3, 1.5);
            double width = dimension * random.uniform(5, 9);
            wells.add(x -> {
                double distance = ellipsoid(times(rotation, vector(dimension, i -> x[i] - centre[i])), 6) / width;
                return logged ? raised + 10 * distance : 4 - (4 - raised) * exp(-distance);
            });
        }
        return new Problem(
                family + "-" + dimension,
                Space.box(dimension, -5, 5),
                budget,
                point -> wells.stream()
                        .mapToDouble(well -> well.applyAsDouble(point.toArray()))
                        .min()
                        .orElseThrow());
    }

    private static Problem fit(
            String name, Space space, int budget, double[] truth, ToDoubleBiFunction<double[], Double> curve) {
        return new Problem(name, space, budget, point -> {
            double[] guess = point.toArray();
            return sum(40, i -> pow(curve.applyAsDouble(guess, i / 8.0) - curve.applyAsDouble(truth, i / 8.0), 2));
        });
    }

    /** Like a validation error: a plateau where training fails, and a wide, tilted basin. */
    private static double learner(Point point) {
        double rate = log(point.real("rate") / 0.004 * sqrt(point.real("depth") / 3));
        double size = log(point.real("width") * point.real("depth") / 300);
        double shrink = log(point.real("decay") / 1e-4) / 4 + 3 * (point.real("dropout") - 0.2) - size / 3;
        double harm = rate * rate * (rate > 0 ? 0.3 : 0.04)
                + 0.02 * size * size
                + 0.05 * shrink * shrink
                + 0.01 * pow(point.real("depth") - 3, 2)
                + 0.1 * pow(point.real("dropout") - 0.2, 2);
        return 0.8 * (1 - exp(-harm));
    }

    private static double mixed(double[] p) {
        double[] offsets = {1.5, 0.6, 0, 2.5};
        double[] shifts = {-1, 0.3, 1.2, 0};
        return offsets[(int) p[0]]
                + (p[1] == 0 ? 0 : 0.8 / p[1])
                + 0.05 * pow(p[2] - 7, 2)
                + pow(p[3] - shifts[(int) p[0]], 2)
                + 2 * Math.log1p(pow(p[4] + p[3] - 0.2 * p[2], 2))
                + 0.5 * pow(p[5] - p[1] + 1, 2);
    }

    private static double ellipsoid(double[] z, double condition) {
        return sum(z.length, i -> pow(condition, i / (z.length - 1.0)) * z[i] * z[i]);
    }

    private static double[] skew(double[] z) {
        return map(z, x -> (exp(0.25 * x) - 1) / 0.25);
    }

    private static double ripple(double[] z, double frequency) {
        return sum(z.length, i -> 1 - cos(frequency * (1 + 0.1 * sin(i)) * z[i]));
    }

    private static double banana(double[] z) {
        return sum(z.length / 2, i -> z[2 * i] * z[2 * i] + 10 * pow(z[2 * i + 1] - 0.3 * z[2 * i] * z[2 * i], 2));
    }

    private static double dixonPrice(double[] z) {
        double[] x = vector(z.length, i -> z[i] + pow(2, pow(2, -i) - 1));
        return pow(x[0] - 1, 2) + sum(z.length - 1, i -> (i + 2) * pow(2 * x[i + 1] * x[i + 1] - x[i], 2));
    }

    private static double zakharov(double[] z) {
        double tilt = sum(z.length, i -> 0.5 * (i + 1) * z[i]);
        return ellipsoid(z, 1) + pow(tilt, 2) + pow(tilt, 4);
    }

    private static double levy(double[] z) {
        double[] w = map(z, x -> x / 2);
        int last = z.length - 1;
        return pow(sin(PI * w[0]), 2)
                + sum(last, i -> w[i] * w[i] * (1 + 10 * pow(sin(PI * w[i] + 1), 2)))
                + w[last] * w[last] * (1 + pow(sin(2 * PI * w[last]), 2));
    }

    private static double tang(double z) {
        double x = 0.8 * z - 2.903534;
        return (pow(x, 4) - 16 * x * x + 5 * x) / 2 + 39.166166;
    }

    private static double griewank(double[] z) {
        double product = 1;
        for (int i = 0; i < z.length; i++) {
            product *= cos(20 * z[i] / sqrt(i + 1));
        }
        return 1 + ellipsoid(z, 1) / 10 - product;
    }

    private static double goldstein(double[] p) {
        double x = p[0];
        double y = p[1];
        double first = 1 + pow(x + y + 1, 2) * (19 - 14 * x + 3 * x * x - 14 * y + 6 * x * y + 3 * y * y);
        double second = 30 + pow(2 * x - 3 * y, 2) * (18 - 32 * x + 12 * x * x + 48 * y - 36 * x * y + 27 * y * y);
        return first * second - 3;
    }

    private static Matrix rotation(int dimension, RandomStream random) {
        Matrix gaussian = Matrix.byRows(dimension, dimension);
        for (int row = 0; row < dimension; row++) {
            gaussian.setRow(row, vector(dimension, _ -> random.normal()));
        }
        return Decompositions.orthonormalRows(gaussian);
    }

    private static double[] times(Matrix matrix, double[] x) {
        return vector(x.length, row -> sum(x.length, column -> matrix.get(row, column) * x[column]));
    }

    private static double[] map(double[] x, DoubleUnaryOperator f) {
        return Arrays.stream(x).map(f).toArray();
    }

    private static double[] vector(int length, IntToDoubleFunction entry) {
        return IntStream.range(0, length).mapToDouble(entry).toArray();
    }

    private static double sum(int count, IntToDoubleFunction term) {
        return IntStream.range(0, count).mapToDouble(term).sum();
    }
}
