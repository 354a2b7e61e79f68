package dev.ergode.numerics;

import static dev.ergode.numerics.VectorKernels.LANES;
import static dev.ergode.numerics.VectorKernels.SPECIES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;

/**
 * The register blocks of the matrix products. A block for four rows of the left factor reads the right factor once for
 * all four, and does for each exactly the arithmetic of the block for one row.
 */
final class VectorProducts {
    private VectorProducts() {}

    /** Adds a weighted sum of rows to a pair of tiles. */
    static void combineOne(Matrix left, int k, Matrix right, int tile, Matrix sums) {
        double[] weights = left.data;
        double[] rows = right.data;
        double[] out = sums.data;
        int weightFrom = left.start(k);
        int from = Matrix.ORIGIN + tile * right.tileStride;
        int to = sums.start(k) + tile * LANES;
        int rowStride = right.rowStride;
        int tileStride = right.tileStride;
        int rowCount = right.rows();
        DoubleVector low = fromArray(SPECIES, out, to);
        DoubleVector high = fromArray(SPECIES, out, to + LANES);
        for (int j = 0; j < rowCount; j++, from += rowStride) {
            DoubleVector weight = broadcast(SPECIES, weights[weightFrom + j]);
            low = fromArray(SPECIES, rows, from).fma(weight, low);
            high = fromArray(SPECIES, rows, from + tileStride).fma(weight, high);
        }
        low.intoArray(out, to);
        high.intoArray(out, to + LANES);
    }

    /** {@link #combineOne} for four rows of weights, and the rows of the right factor from first to before end. */
    static void combineFour(Matrix left, int k, Matrix right, int first, int end, int tile, Matrix sums) {
        double[] weights = left.data;
        double[] rows = right.data;
        double[] out = sums.data;
        int weightFrom = left.start(k);
        int from = right.start(first) + tile * right.tileStride;
        int to = sums.start(k) + tile * LANES;
        int rowStride = right.rowStride;
        int tileStride = right.tileStride;
        int weightStride = left.rowStride;
        int outStride = sums.rowStride;
        DoubleVector low0 = fromArray(SPECIES, out, to);
        DoubleVector high0 = fromArray(SPECIES, out, to + LANES);
        DoubleVector low1 = fromArray(SPECIES, out, to + outStride);
        DoubleVector high1 = fromArray(SPECIES, out, to + outStride + LANES);
        DoubleVector low2 = fromArray(SPECIES, out, to + 2 * outStride);
        DoubleVector high2 = fromArray(SPECIES, out, to + 2 * outStride + LANES);
        DoubleVector low3 = fromArray(SPECIES, out, to + 3 * outStride);
        DoubleVector high3 = fromArray(SPECIES, out, to + 3 * outStride + LANES);
        for (int j = first; j < end; j++, from += rowStride) {
            DoubleVector low = fromArray(SPECIES, rows, from);
            DoubleVector high = fromArray(SPECIES, rows, from + tileStride);
            DoubleVector weight = broadcast(SPECIES, weights[weightFrom + j]);
            low0 = low.fma(weight, low0);
            high0 = high.fma(weight, high0);
            weight = broadcast(SPECIES, weights[weightFrom + weightStride + j]);
            low1 = low.fma(weight, low1);
            high1 = high.fma(weight, high1);
            weight = broadcast(SPECIES, weights[weightFrom + 2 * weightStride + j]);
            low2 = low.fma(weight, low2);
            high2 = high.fma(weight, high2);
            weight = broadcast(SPECIES, weights[weightFrom + 3 * weightStride + j]);
            low3 = low.fma(weight, low3);
            high3 = high.fma(weight, high3);
        }
        low0.intoArray(out, to);
        high0.intoArray(out, to + LANES);
        low1.intoArray(out, to + outStride);
        high1.intoArray(out, to + outStride + LANES);
        low2.intoArray(out, to + 2 * outStride);
        high2.intoArray(out, to + 2 * outStride + LANES);
        low3.intoArray(out, to + 3 * outStride);
        high3.intoArray(out, to + 3 * outStride + LANES);
    }

    /** The dot products of one row with four, left as four vectors whose lanes are still to be summed. */
    static void dotsOneByFour(Matrix left, int k, Matrix right, int j, Matrix sums) {
        double[] lefts = left.data;
        double[] rows = right.data;
        int leftFrom = left.start(k);
        int from = right.start(j);
        int rowStride = right.rowStride;
        int tileStride = right.tileStride;
        int length = right.tiles * LANES;
        DoubleVector sum0 = DoubleVector.zero(SPECIES);
        DoubleVector sum1 = sum0;
        DoubleVector sum2 = sum0;
        DoubleVector sum3 = sum0;
        for (int i = 0; i < length; i += LANES, from += tileStride) {
            DoubleVector x = fromArray(SPECIES, lefts, leftFrom + i);
            sum0 = x.fma(fromArray(SPECIES, rows, from), sum0);
            sum1 = x.fma(fromArray(SPECIES, rows, from + rowStride), sum1);
            sum2 = x.fma(fromArray(SPECIES, rows, from + 2 * rowStride), sum2);
            sum3 = x.fma(fromArray(SPECIES, rows, from + 3 * rowStride), sum3);
        }
        sum0.intoArray(sums.data, sums.spare);
        sum1.intoArray(sums.data, sums.spare + LANES);
        sum2.intoArray(sums.data, sums.spare + 2 * LANES);
        sum3.intoArray(sums.data, sums.spare + 3 * LANES);
    }

    /** The dot products of four rows with a first and a second row, left as eight vectors. */
    static void dotsFourByTwo(Matrix left, int k, Matrix right, int j, Matrix sums) {
        double[] lefts = left.data;
        double[] rows = right.data;
        int leftFrom = left.start(k);
        int from = right.start(j);
        int rowStride = right.rowStride;
        int tileStride = right.tileStride;
        int length = right.tiles * LANES;
        int leftStride = left.rowStride;
        DoubleVector first0 = DoubleVector.zero(SPECIES);
        DoubleVector first1 = first0;
        DoubleVector first2 = first0;
        DoubleVector first3 = first0;
        DoubleVector second0 = first0;
        DoubleVector second1 = first0;
        DoubleVector second2 = first0;
        DoubleVector second3 = first0;
        for (int i = 0; i < length; i += LANES, from += tileStride) {
            DoubleVector first = fromArray(SPECIES, rows, from);
            DoubleVector second = fromArray(SPECIES, rows, from + rowStride);
            DoubleVector x = fromArray(SPECIES, lefts, leftFrom + i);
            first0 = x.fma(first, first0);
            second0 = x.fma(second, second0);
            x = fromArray(SPECIES, lefts, leftFrom + leftStride + i);
            first1 = x.fma(first, first1);
            second1 = x.fma(second, second1);
            x = fromArray(SPECIES, lefts, leftFrom + 2 * leftStride + i);
            first2 = x.fma(first, first2);
            second2 = x.fma(second, second2);
            x = fromArray(SPECIES, lefts, leftFrom + 3 * leftStride + i);
            first3 = x.fma(first, first3);
            second3 = x.fma(second, second3);
        }
        first0.intoArray(sums.data, sums.spare);
        first1.intoArray(sums.data, sums.spare + LANES);
        first2.intoArray(sums.data, sums.spare + 2 * LANES);
        first3.intoArray(sums.data, sums.spare + 3 * LANES);
        second0.intoArray(sums.data, sums.spare + 4 * LANES);
        second1.intoArray(sums.data, sums.spare + 5 * LANES);
        second2.intoArray(sums.data, sums.spare + 6 * LANES);
        second3.intoArray(sums.data, sums.spare + 7 * LANES);
    }
}
