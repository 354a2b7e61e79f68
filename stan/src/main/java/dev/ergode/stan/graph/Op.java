package dev.ergode.stan.graph;

/** What a node of a {@link Graph} computes. Each operation states its value and its derivatives here, once. */
public enum Op {
    /** The detail is its index. */
    INPUT(0),
    /** A constant plus a weighted {@link Sum} of nodes. */
    SUM(0),
    /** A {@link Block} on its operands. The nodes that follow it are its outputs. */
    CALL(0),
    /** The detail is its index among the outputs of the call. */
    OUTPUT(1),
    /** A constant that is not folded, since its type makes it depend on the parameters. */
    OPAQUE(1),
    ADD(2),
    SUBTRACT(2),
    MULTIPLY(2),
    DIVIDE(2),
    SQUARE(1),
    SQRT(1),
    ABS(1),
    MAX(2),
    MIN(2),
    /** Of a condition that is 0 or 1, the value if it is 1, and the value if it is 0. */
    SELECT(3),
    LESS(2),
    LESS_EQUAL(2),
    EQUAL(2),
    /** The same value, with no derivative. */
    DETACH(1),
    EXP(1),
    LOG(1),
    LOG1P(1),
    LOG_SUM_EXP(2),
    /** The detail is the {@link Special#code}. */
    SPECIAL(3),
    /** A special function's derivative. The detail is three times its code, plus the operand. */
    SLOPE(3);

    public final int arity;

    Op(int arity) {
        this.arity = arity;
    }

    /** Whether it takes so long that its value is better stored than computed again. */
    public boolean isCostly() {
        return compareTo(EXP) >= 0;
    }

    public boolean hasDerivative(int operand) {
        return switch (this) {
            case OPAQUE, LESS, LESS_EQUAL, EQUAL, DETACH, SLOPE -> false;
            case SELECT -> operand > 0;
            default -> true;
        };
    }

    public double value(int detail, double a, double b, double c) {
        return switch (this) {
            case OPAQUE, DETACH -> a;
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case SQUARE -> a * a;
            case SQRT -> Math.sqrt(a);
            case ABS -> Math.abs(a);
            case MAX -> Math.max(a, b);
            case MIN -> Math.min(a, b);
            case SELECT -> a != 0 ? b : c;
            case LESS -> a < b ? 1 : 0;
            case LESS_EQUAL -> a <= b ? 1 : 0;
            case EQUAL -> a == b ? 1 : 0;
            case EXP -> Math.exp(a);
            case LOG -> Math.log(a);
            case LOG1P -> Math.log1p(a);
            case LOG_SUM_EXP -> Math.max(a, b) + Math.log1p(a == b ? 1 : Math.exp(-Math.abs(a - b)));
            case SPECIAL -> Special.valueOf(detail, a, b, c);
            case SLOPE -> Special.slopeOf(detail, a, b, c);
            case INPUT, SUM, CALL, OUTPUT -> throw new IllegalStateException(this + " has no formula");
        };
    }

    /**
     * The result's adjoint times its derivative by one operand. Given numbers this is a number, and given nodes it is
     * the code of the reverse pass.
     */
    public double pull(Graph g, int detail, int operand, double a, double b, double c, double result, double adjoint) {
        boolean first = operand == 0;
        return switch (this) {
            case ADD -> adjoint;
            case SUBTRACT -> first ? adjoint : g.negate(adjoint);
            case MULTIPLY -> g.multiply(adjoint, first ? b : a);
            case DIVIDE -> g.multiply(g.divide(adjoint, b), first ? 1 : g.negate(result));
            case SQUARE -> g.multiply(adjoint, g.add(a, a));
            // At 0 the slope is taken as 0, as in Stan.
            case SQRT -> g.select(g.equal(result, 0), 0, g.divide(adjoint, g.add(result, result)));
            case ABS -> g.multiply(adjoint, g.subtract(g.less(0, a), g.less(a, 0)));
            case MAX -> g.select(g.less(a, b), first ? 0 : adjoint, first ? adjoint : 0);
            case MIN -> g.select(g.less(b, a), first ? 0 : adjoint, first ? adjoint : 0);
            case SELECT -> g.select(a, operand == 1 ? adjoint : 0, operand == 2 ? adjoint : 0);
            case EXP -> g.multiply(adjoint, result);
            case LOG -> g.divide(adjoint, a);
            case LOG1P -> g.divide(adjoint, g.add(a, 1));
            case LOG_SUM_EXP ->
                g.multiply(adjoint, g.select(g.equal(a, b), 0.5, g.apply(EXP, g.subtract(first ? a : b, result))));
            case SPECIAL ->
                g.multiply(
                        adjoint, g.apply(SLOPE, 3 * detail + operand, a, b, Special.of(detail).arity < 3 ? result : c));
            case INPUT, SUM, CALL, OUTPUT, OPAQUE, LESS, LESS_EQUAL, EQUAL, DETACH, SLOPE -> 0;
        };
    }
}
