package dev.ergode.polytope;

import dev.ergode.model.Walls;
import dev.ergode.model.Words;
import dev.ergode.numerics.Cholesky;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Turns a polytope as it was stated into a {@link Body}: of full dimension, without its far rows, and round. Used once. */
final class Preparation {
    // A variable without a bound gets one this far beyond all others. A body that it cuts is unbounded.
    private static final double FAR = 1e10;
    private static final double NEAR_SHARE = 0.1;
    private static final int MOST_CENTRING_STEPS = 300;
    private static final int MATRICES = 12;

    private final Polytope polytope;
    private final Team team;
    private final Hull hull;
    private final List<Row> rows;
    private final int variables;
    private double near;
    private double far;

    Preparation(Polytope polytope, Team team) {
        this.polytope = polytope;
        this.team = team;
        variables = polytope.names.size();
        hull = new Hull(variables);
        rows = new ArrayList<>(polytope.rows);
        IntStream.range(0, variables).forEach(i -> rows.add(bounds(i, Double.POSITIVE_INFINITY)));
    }

    /** Throws {@link ArithmeticException} if the body is too thin for the arithmetic. */
    Body body() {
        List<Row> equalities =
                rows.stream().filter(row -> row.lower() == row.upper()).toList();
        requireRoom((long) Math.min(equalities.size(), variables) * variables * 2);
        for (Row row : sparsestFirst(equalities)) {
            requireSome(
                    hull.impose(row) != Hull.Effect.CONTRADICTED, row.label() + " contradicts the other equalities");
        }
        int stated = hull.free().length;
        while (true) {
            int[] free = hull.free();
            List<Slab> slabs = slabs(free);
            polytope.require(
                    free.length > 0, "the polytope is a single point, since its constraints fix every variable");
            if (flattenClosed(slabs)) {
                continue;
            }
            List<Facet> facets = Facet.of(slabs);
            Interior interior = Interior.search(facets, free.length, near, team);
            if (interior.tight().isEmpty()) {
                return round(slabs, facets, interior, stated);
            }
            flatten(interior);
        }
    }

    private Row bounds(int variable, double within) {
        return Row.ofBounds(
                polytope.names.get(variable),
                variable,
                Math.max(polytope.lower[variable], -within),
                Math.min(polytope.upper[variable], within));
    }

    private static List<Row> sparsestFirst(List<Row> equalities) {
        return equalities.stream()
                .sorted(Comparator.comparingInt(row -> row.variables().length))
                .toList();
    }

    private List<Slab> slabs(int[] free) {
        requireRoom((long) MATRICES * (rows.size() + free.length) * free.length);
        double[] probe = new double[free.length];
        RandomStream.of(0).fillNormal(probe);
        List<Slab> slabs = new ArrayList<>();
        for (Row row : rows) {
            if (row.lower() == row.upper() || (Double.isInfinite(row.lower()) && Double.isInfinite(row.upper()))) {
                continue;
            }
            Hull.Form form = hull.form(row);
            if (form.support().length > 0) {
                slabs.add(new Slab(row, form, free, probe));
            } else {
                requireSome(form.obeys(row.lower(), row.upper()), "no solution of its equalities obeys " + row.label());
            }
        }
        measure(Facet.of(slabs));
        for (int variable : free) {
            Row row = bounds(variable, far);
            slabs.add(new Slab(row, hull.form(row), free, probe));
        }
        return Slab.merged(slabs);
    }

    private void measure(List<Facet> facets) {
        List<Facet> offOrigin =
                facets.stream().filter(facet -> facet.limit() != 0).toList();
        double[] distances = offOrigin.isEmpty()
                ? new double[] {1}
                : offOrigin.stream()
                        .mapToDouble(facet -> Math.abs(facet.limit()))
                        .toArray();
        near = Statistics.quantile(distances, NEAR_SHARE);
        double furthest = Statistics.quantile(distances, 1);
        // Where variables differ in scale, a facet meets an axis much further out than it lies.
        double intercept = offOrigin.stream()
                .flatMapToDouble(facet -> Arrays.stream(facet.slab().normal)
                        .filter(slope -> slope != 0)
                        .map(slope -> Math.abs(facet.limit() / slope)))
                .max()
                .orElse(0);
        far = Math.max(FAR * furthest, Math.sqrt(FAR) * Math.min(intercept, furthest / Interior.RESOLUTION));
    }

    /** Makes an equality of each slab whose sides meet, which needs no search. Returns whether there was one. */
    private boolean flattenClosed(List<Slab> slabs) {
        List<Row> equalities = new ArrayList<>();
        for (Slab slab : slabs) {
            double blur = Interior.RESOLUTION * Math.min(Math.abs(slab.lower), Math.abs(slab.upper));
            requireSome(slab.upper - slab.lower >= -100 * blur, contradiction(List.of(slab.atLower, slab.atUpper)));
            if (slab.upper - slab.lower <= blur) {
                equalities.add(slab.atLower);
            }
        }
        // One that contradicts the others is met again, as an inequality.
        sparsestFirst(equalities).forEach(hull::impose);
        return !equalities.isEmpty();
    }

    private void flatten(Interior interior) {
        List<Row> equalities = interior.tight().stream().map(Facet::equality).toList();
        requireSome(!interior.empty(), contradiction(equalities));
        requireBounded(interior.point(), far / 1000);
        Set<Hull.Effect> effects = new HashSet<>();
        sparsestFirst(equalities).forEach(equality -> effects.add(hull.impose(equality)));
        // Facets that truly leave no room have normals that cancel, so one of them follows from the rest.
        for (Facet facet : interior.nextTightest()) {
            if (!effects.contains(Hull.Effect.REDUNDANT)) {
                effects.add(hull.impose(facet.equality()));
            }
        }

        if (!effects.contains(Hull.Effect.REDUNDANT) || effects.contains(Hull.Effect.CONTRADICTED)) {
            throw new ArithmeticException("there is almost no room between " + labels(equalities));
        }
    }

    private Body round(List<Slab> slabs, List<Facet> facets, Interior interior, int stated) {
        int[] free = hull.free();
        Frame frame = new Frame(
                facets.stream().map(facet -> facet.normal(free.length)).toList(), interior.point(), team);
        Barrier centre = new Barrier(frame, interior.slacks(), 1);
        for (int step = 0; centre.step(1, -1) < 1 || centre.offCentre(1) > 1e-3; step++) {
            if (step == MOST_CENTRING_STEPS) {
                throw new ArithmeticException("the search for its centre did not end");
            }
        }
        frame.whitenFully(
                Arrays.stream(centre.slacks).map(slack -> 1 / (slack * slack)).toArray());
        // About the analytic centre, the barrier's ellipsoid holds the body once it is widened by the number of facets.
        double widening = 1.1 * facets.size();
        double[] extents = new double[free.length];
        for (int j = 0; j < free.length; j++) {
            double[] axis = frame.axis(j);
            extents[j] = Math.abs(frame.origin[j])
                    + widening * Math.sqrt(Kernels.best().dot(axis, axis));
        }
        requireBounded(extents, far);
        Map<Facet, Double> slacks = new HashMap<>();
        for (int i = 0; i < facets.size(); i++) {
            if (centre.slacks[i] <= widening * Math.sqrt(frame.squaredLength(i))) {
                slacks.put(facets.get(i), centre.slacks[i]);
            }
        }
        List<Slab> kept = slabs.stream()
                .filter(slab -> slacks.containsKey(new Facet(slab, -1)) || slacks.containsKey(new Facet(slab, 1)))
                .toList();
        Rounding rounding =
                new Rounding(kept, frame.origin, facet -> slacks.getOrDefault(facet, Double.POSITIVE_INFINITY), team);
        return Pilot.corrected(assemble(rounding, stated - free.length));
    }

    private Body assemble(Rounding rounding, int implied) {
        int[] free = hull.free();
        Matrix basis = Matrix.byRows(variables, free.length);
        double[] offsets = new double[variables];
        for (int i = 0; i < variables; i++) {
            Hull.Form form = hull.form(bounds(i, Double.POSITIVE_INFINITY));
            basis.setRow(i, Arrays.stream(free).mapToDouble(j -> form.slopes[j]).toArray());
            offsets[i] = form.constant;
        }
        Frame frame = rounding.frame;
        Kernels.best().axpy(1, basis.times(frame.origin), offsets);
        double stretch = Cholesky.of(basis.transposed().times(basis)).logDeterminantOfLower();
        Walls walls = new Walls(stack(rounding.lower.length, frame::row), rounding.lower, rounding.upper);
        Embedding embedding =
                new Embedding(basis.times(stack(free.length, frame::axis)), offsets, polytope.lower, polytope.upper);
        return new Body(polytope.source, polytope.names, walls, embedding, frame.logDeterminant() + stretch, implied);
    }

    private static Matrix stack(int count, IntFunction<double[]> row) {
        return Matrix.of(IntStream.range(0, count).mapToObj(row).toArray(double[][]::new));
    }

    private void requireRoom(long numbers) {
        polytope.require(
                numbers
                        < Math.min(
                                Runtime.getRuntime().maxMemory() / Double.BYTES,
                                (long) MATRICES * Integer.MAX_VALUE / 4),
                "the polytope needs about " + Words.significant(numbers * Double.BYTES / 1e9, 2)
                        + " GB, which is more than Java has or can use. " + Words.MORE_MEMORY
                        + ", or take a smaller one");
    }

    private void requireSome(boolean condition, String otherwise) {
        polytope.require(condition, "the polytope is empty: " + otherwise);
    }

    /** Of the free variables. */
    private void requireBounded(double[] extents, double limit) {
        int furthest = Statistics.indexOfLeast(
                Arrays.stream(extents).map(each -> -Math.abs(each)).toArray());
        int variable = hull.free()[furthest];
        polytope.require(
                Math.abs(extents[furthest]) < limit,
                "the polytope is unbounded: nothing limits " + Words.quote(polytope.names.get(variable))
                        + " on one side, or only far beyond all its numbers. Give it bounds");
    }

    private static String contradiction(List<Row> conflicting) {
        return "no point obeys " + labels(conflicting);
    }

    private static String labels(List<Row> some) {
        return Words.list(some.stream().map(Row::label).distinct().toList());
    }
}
