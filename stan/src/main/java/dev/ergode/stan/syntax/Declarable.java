package dev.ergode.stan.syntax;

import dev.ergode.model.InputException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that a variable can be declared with, besides arrays and tuples. */
public enum Declarable {
    INT(0),
    REAL(0),
    VECTOR(1),
    ROW_VECTOR(1),
    MATRIX(2),
    ORDERED(1),
    POSITIVE_ORDERED(1),
    SIMPLEX(1),
    UNIT_VECTOR(1),
    SUM_TO_ZERO_VECTOR(1),
    SUM_TO_ZERO_MATRIX(2),
    ROW_STOCHASTIC_MATRIX(2),
    COLUMN_STOCHASTIC_MATRIX(2),
    CHOLESKY_FACTOR_COV(2),
    CHOLESKY_FACTOR_CORR(2),
    CORR_MATRIX(2),
    COV_MATRIX(2);

    private static final Map<String, Declarable> BY_NAME = new LinkedHashMap<>();

    static {
        for (Declarable type : values()) {
            BY_NAME.put(type.toString(), type);
        }
    }

    public final int rank;

    Declarable(int rank) {
        this.rank = rank;
    }

    public static @Nullable Declarable of(String name) {
        return BY_NAME.get(name);
    }

    public static InputException unknown(String name, Span span) {
        boolean isReal = name.equals("double") || name.equals("float");
        return span.error(name + " is not a type", Hints.nearest(isReal ? "real" : name, BY_NAME.keySet()));
    }

    /** Whether it has a constraint of its own, and so takes no bounds. */
    public boolean isStructured() {
        return compareTo(ORDERED) >= 0;
    }

    private boolean isSquare() {
        return compareTo(CHOLESKY_FACTOR_CORR) >= 0;
    }

    boolean takes(int sizes) {
        return sizes == (isSquare() ? 1 : rank) || (this == CHOLESKY_FACTOR_COV && sizes == 1);
    }

    String form() {
        return this + (rank == 0 ? ", with no size" : rank == 1 || isSquare() ? "[N]" : "[M, N]");
    }

    /** What the library's functions for its transform start with. */
    public String stem() {
        return switch (this) {
            case SUM_TO_ZERO_VECTOR, SUM_TO_ZERO_MATRIX -> "sum_to_zero";
            case ROW_STOCHASTIC_MATRIX -> "stochastic_row";
            case COLUMN_STOCHASTIC_MATRIX -> "stochastic_column";
            default -> toString();
        };
    }

    /** The shape of the unconstrained values of one variable of this shape. */
    public int[] freeShape(int[] shape) {
        long m = rank > 0 ? shape[0] : 0;
        long n = rank > 1 ? shape[1] : 0;
        return switch (this) {
            case SIMPLEX, SUM_TO_ZERO_VECTOR -> new int[] {shape[0] - 1};
            case SUM_TO_ZERO_MATRIX -> new int[] {shape[0] - 1, shape[1] - 1};
            case ROW_STOCHASTIC_MATRIX -> new int[] {shape[0], shape[1] - 1};
            case COLUMN_STOCHASTIC_MATRIX -> new int[] {shape[0] - 1, shape[1]};
            case CHOLESKY_FACTOR_COV, COV_MATRIX -> new int[] {m < n ? -1 : (int) (n * (n + 1) / 2 + (m - n) * n)};
            case CHOLESKY_FACTOR_CORR, CORR_MATRIX -> new int[] {(int) (n * (n - 1) / 2)};
            default -> shape;
        };
    }

    /** How many sizes, from the first, its constraining function takes after the unconstrained values. */
    public int sizesToConstrain() {
        return isSquare() ? 1 : this == CHOLESKY_FACTOR_COV ? 2 : 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
