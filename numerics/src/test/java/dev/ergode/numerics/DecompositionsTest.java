package dev.ergode.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DecompositionsTest {
    @Property(seed = "1", tries = 40)
    void factorsMultiplyBackToTheMatrix(@ForAll @IntRange(min = 1, max = 20) int size, @ForAll long seed) {
        Matrix wide = KernelsTest.filled(Matrix.byRows(size, size + 5), new Random(seed));
        Matrix gram = wide.timesTransposed(wide);

        Decompositions.Eigen eigen = Decompositions.symmetricEigen(gram);
        Matrix transposed = eigen.vectors().transposed();
        for (int k = 0; k < size; k++) {
            eigen.vectors().scaleRow(k, eigen.values()[k]);
        }
        assertClose(transposed.times(eigen.vectors()), gram);

        Matrix basis = Decompositions.orthonormalRows(wide);
        assertClose(wide.timesTransposed(basis).times(basis), wide);
    }

    @Property(seed = "1", tries = 60)
    void choleskyFactorsSolvesAndInvertsAlsoAfterAFailure(
            @ForAll @IntRange(min = 1, max = 70) int size, @ForAll long seed) {
        Random random = new Random(seed);
        Matrix wide = KernelsTest.filled(Matrix.byRows(size, 2 * size + 5), random);
        Matrix gram = wide.timesTransposed(wide);
        Matrix spoilt = wide.timesTransposed(wide);
        spoilt.set(0, size - 1, Double.NaN);
        Cholesky cholesky = new Cholesky(size);
        assertThat(cholesky.factor(spoilt)).isFalse();
        assertThat(cholesky.factor(gram)).isTrue();

        assertClose(cholesky.lower().timesTransposed(cholesky.lower()), gram);
        assertClose(cholesky.lower().times(cholesky.inverseOfLower()).times(gram), gram);
        Matrix inverse = Matrix.byRows(size, size);
        cholesky.addInverse(inverse);
        Matrix rows = KernelsTest.filled(Matrix.byRows(5, size), random);
        assertClose(rows.times(inverse).times(gram), rows);
        Matrix whitened = Matrix.byRows(5, size);
        Matrix solved = Matrix.byRows(5, size);
        cholesky.whiten(rows, 5, whitened);
        cholesky.finishSolving(whitened, 5, solved);
        assertClose(solved.times(gram), rows);
        double logDeterminant = Arrays.stream(
                        Decompositions.symmetricEigen(gram).values())
                .map(Math::log)
                .sum();
        assertThat(2 * cholesky.logDeterminantOfLower()).isCloseTo(logDeterminant, within(1e-9));
    }

    @Test
    void failureIsAnException() {
        Matrix matrix = Matrix.byRows(2, 2);
        assertThatThrownBy(() -> Cholesky.of(matrix)).isInstanceOf(ArithmeticException.class);
        matrix.set(0, 0, Double.NaN);
        assertThatThrownBy(() -> Decompositions.symmetricEigen(matrix)).isInstanceOf(ArithmeticException.class);
    }

    private static void assertClose(Matrix actual, Matrix expected) {
        assertThat(actual.array()).hasSameSizeAs(expected.array());
        for (int row = 0; row < expected.rows(); row++) {
            for (int column = 0; column < expected.columns(); column++) {
                assertThat(actual.get(row, column)).isCloseTo(expected.get(row, column), within(1e-9));
            }
        }
    }
}
