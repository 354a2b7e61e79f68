package dev.ergode.polytope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.dynamics.Billiard;
import dev.ergode.dynamics.Pace;
import dev.ergode.model.InputException;
import dev.ergode.model.Walls;
import dev.ergode.numerics.Decompositions;
import dev.ergode.numerics.Matrix;
import dev.ergode.numerics.RandomStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PreparationTest {
    private static final double INF = Double.POSITIVE_INFINITY;

    private static Polytope atMost(double[]... rowsWithBounds) {
        int n = rowsWithBounds[0].length - 1;
        return Polytope.of(n)
                .atMost(
                        Arrays.stream(rowsWithBounds)
                                .map(row -> Arrays.copyOf(row, n))
                                .toArray(double[][]::new),
                        Arrays.stream(rowsWithBounds).mapToDouble(row -> row[n]).toArray());
    }

    private static double[] row(double... numbers) {
        return numbers;
    }

    private static void assertRefused(Polytope polytope, String... words) {
        assertThatThrownBy(() -> polytope.prepare(1))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void emptyBodiesAreToldByTheRowsThatClash() {
        assertRefused(atMost(row(1, 0), row(-1, -1)), "empty", "row 1 of A", "row 2 of A");
        assertRefused(atMost(row(0, 0, -1)).bounds(row(0, 0), row(1, 1)), "empty", "row 1 of A");
        assertRefused(atMost(row(1, 1, -1e-6)).bounds(row(0, 0), row(1, 1)), "empty", "row 1 of A");
        assertRefused(Polytope.of(1).bounds(row(2), row(1)), "empty", "x.1");
        assertRefused(Polytope.of(2).equalTo(new double[][] {{1, 1}, {2, 2}}, row(1, 3)), "empty", "row 2 of A_eq");
        assertRefused(atMost(row(1, 1, 0, -1)).bounds(row(0, 0, 0), row(INF, INF, INF)), "empty");
    }

    @Test
    void unboundedBodiesAreToldByAVariable() {
        assertRefused(Polytope.of(2), "unbounded");
        assertRefused(Polytope.of(2).bounds(row(0, 0), row(1, 1e30)), "unbounded", "x.2");
        assertRefused(Polytope.of(2).bounds(row(0, -INF), row(1, INF)), "unbounded", "x.2");
        assertRefused(atMost(row(1, -1, 1), row(-1, 1, 1)), "unbounded");
        assertRefused(atMost(row(1, -2, 0), row(-2, 1, 0)), "unbounded");
        assertRefused(atMost(row(1, 1, 0, 0)).bounds(row(0, 0, 0), row(INF, INF, INF)), "unbounded", "x.3");
    }

    @Test
    void singlePointsAreTold() {
        assertRefused(Polytope.of(2).bounds(row(1, 2), row(1, 2)), "single point");
        assertRefused(atMost(row(1, 1, 0.3), row(-1, 0, -0.1), row(0, -1, -0.2)), "single point");
        assertRefused(atMost(row(1, 1, 0), row(-1, 0, 0), row(0, -1, 0)), "single point");
    }

    @Test
    void whatIsBeyondTheArithmeticIsRefusedAndNotFlattened() {
        assertRefused(
                atMost(row(1e8, 1e-8, 1e-8, 1), row(0, 1, 1, 1e8)).bounds(row(0, 0, 0), row(INF, INF, INF)),
                "too thin");
        Body box = atMost(row(1, 1e5, 1.7e9 + 1))
                .bounds(row(1.7e9, 0), row(1.7e9 + 1, 1e-5))
                .prepare(1);
        assertThat(Volume.of(box, 1).logVolume()).isCloseTo(Math.log(0.5e-5), within(0.15));
        assertThat(box.draw(RandomStream.of(1))[0]).isStrictlyBetween(1.7e9, 1.7e9 + 1);
    }

    @Test
    void aVastLimitInAnIneFileIsInfiniteAsInAnyOther() {
        String square = "begin\n5 3 real\n0 1 0\n0 0 1\n2 -1 0\n%s 0 -1\n1e154 -1 -1\nend\n";
        Body body = IneFormat.read(square.formatted("3"), "p.ine").prepare(1);
        assertThat(Volume.of(body, 1).logVolume()).isCloseTo(Math.log(6), within(0.15));
        assertRefused(IneFormat.read(square.formatted("1e154"), "p.ine"), "unbounded");
    }

    /** A simplex that is pinned to 0 in some more dimensions by inequalities alone, and then mixed with them. */
    @Property(seed = "1", tries = 40)
    void impliedEqualitiesAreFoundInAnyOrientation(
            @ForAll @IntRange(min = 1, max = 12) int free,
            @ForAll @IntRange(min = 1, max = 8) int pinned,
            @ForAll long seed) {
        int n = free + pinned;
        double[][] a = new double[n + 2][n];
        double[] b = new double[n + 2];
        IntStream.range(0, n).forEach(i -> a[i][i] = -1);
        Arrays.fill(a[n], 0, free, 1);
        Arrays.fill(a[n + 1], free, n, 1);
        b[n] = 1;
        Body body = new Shapes(a, b, 0).skewed(1, seed).polytope().prepare(1);
        assertThat(body.dimension()).isEqualTo(free);
        assertThat(Volume.of(body, seed, 0.05, 1, _ -> false).logVolume())
                .isCloseTo(Shapes.simplex(free).logVolume(), within(0.25));
        assertThat(new Shapes(a, b, 0).skewed(1e4, seed).polytope().prepare(1).dimension())
                .isEqualTo(free);
    }

    @Test
    void redundantRowsAreDroppedAndBadScalesRounded() {
        Shapes cube = Shapes.cube(5);
        Body body = cube.polytope()
                .atMost(cube.a(), cube.b())
                .atMost(new double[][] {{1, 1, 1, 1, 1}, {1, 2, 0, 0, 0}}, row(1e4, 1e6))
                .prepare(1);
        assertThat(body.walls.count()).isEqualTo(5);

        Body thin =
                Polytope.of(3).bounds(row(0, 1e6, 0), row(1e-5, 1e6 + 1, 1e5)).prepare(1);
        assertThat(Volume.of(thin, 1).logVolume()).isCloseTo(0, within(0.15));
        Body needle = atMost(row(1e5, 1e-5, 1)).bounds(row(0, 0), row(INF, INF)).prepare(1);
        assertThat(Volume.of(needle, 1).logVolume()).isCloseTo(Math.log(0.5), within(0.15));
    }

    @Test
    void aSkewedSimplexComesOutRound() {
        Walls walls = Shapes.simplex(30).skewed(1e6, 1).polytope().prepare(1).walls;
        Billiard billiard = new Billiard(walls, Pace.USUAL);
        RandomStream random = RandomStream.of(1);
        double[] position = new double[30];
        Matrix draws = Matrix.byRows(10_000, 30);
        for (int i = 0; i < draws.rows(); i++) {
            billiard.walk(position, 0, random);
            draws.setRow(i, position);
        }
        for (double squares :
                Decompositions.symmetricEigen(draws.transposed().times(draws)).values()) {
            assertThat(squares / draws.rows()).isBetween(0.5, 2.0);
        }
    }
}
