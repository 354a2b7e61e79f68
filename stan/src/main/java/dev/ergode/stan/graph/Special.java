package dev.ergode.stan.graph;

import dev.ergode.stan.special.Bessel;
import dev.ergode.stan.special.Gammas;
import dev.ergode.stan.special.Normals;
import dev.ergode.stan.special.Roots;
import dev.ergode.stan.special.Variates;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.apache.commons.numbers.gamma.Trigamma;

/**
 * The functions that are called and not compiled, each with its value and its derivatives. A draw is a function of a
 * uniform number, its last operand, which seeds it.
 */
public enum Special {
    POW(2),
    EXPM1(1),
    LOG1M_EXP(1),
    CBRT(1),
    HYPOT(2),
    FLOOR(1),
    ROUND(1),
    QUOTIENT(2),
    FMOD(2),
    SIN(1),
    COS(1),
    TAN(1),
    ASIN(1),
    ACOS(1),
    ATAN(1),
    ATAN2(2),
    SINH(1),
    COSH(1),
    ASINH(1),
    ERF(1),
    ERFC(1),
    INV_ERFC(1),
    LOG_PHI(1),
    LOG_PHI_INVERSE(1),
    OWENS_T(2),
    LOG_SKEW_NORMAL_CDF(2),
    TGAMMA(1),
    LGAMMA(1),
    DIGAMMA(1),
    TRIGAMMA(1),
    LBETA(2),
    LOG_GAMMA_P(2),
    LOG_GAMMA_Q(2),
    LOG_INC_BETA(3),
    INV_INC_BETA(3),
    BESSEL_J(2),
    BESSEL_Y(2),
    LOG_BESSEL_I(2),
    LOG_BESSEL_K(2),
    VON_MISES_MASS(2),
    LAMBERT_W(2),
    LOG_GAMMA_DRAW(2),
    POISSON_DRAW(2),
    BINOMIAL_DRAW(3),
    VON_MISES_DRAW(2);

    private static final Special[] ALL = values();
    private static final double ROOT_PI = Math.sqrt(Math.PI);

    public final int arity;

    Special(int arity) {
        this.arity = arity;
    }

    @SuppressWarnings("EnumOrdinal")
    public int code() {
        return ordinal();
    }

    public static Special of(int code) {
        return ALL[code];
    }

    /** Compiled code calls this. */
    public static double valueOf(int code, double a, double b, double c) {
        return ALL[code].value(a, b, c);
    }

    /** Compiled code calls this, with the detail of an {@link Op#SLOPE}. */
    public static double slopeOf(int detail, double a, double b, double c) {
        return ALL[detail / 3].slope(detail % 3, a, b, c);
    }

    private double value(double a, double b, double c) {
        return switch (this) {
            case POW -> a == 1 ? 1 : Math.pow(a, b);
            case EXPM1 -> Math.expm1(a);
            case LOG1M_EXP -> a > -0.7 ? Math.log(-Math.expm1(a)) : Math.log1p(-Math.exp(a));
            case CBRT -> Math.cbrt(a);
            case HYPOT -> Math.hypot(a, b);
            case FLOOR -> Math.floor(a);
            case ROUND -> Math.abs(a - Math.rint(a)) == 0.5 ? a + Math.copySign(0.5, a) : Math.rint(a);
            case QUOTIENT -> (a - a % b) / b;
            case FMOD -> a % b;
            case SIN -> Math.sin(a);
            case COS -> Math.cos(a);
            case TAN -> Math.tan(a);
            case ASIN -> Math.asin(a);
            case ACOS -> Math.acos(a);
            case ATAN -> Math.atan(a);
            case ATAN2 -> Math.atan2(a, b);
            case SINH -> Math.sinh(a);
            case COSH -> Math.cosh(a);
            case ASINH -> Math.copySign(asinh(Math.abs(a)), a);
            case ERF -> Erf.value(a);
            case ERFC -> Erfc.value(a);
            case INV_ERFC -> InverseErfc.value(a);
            case LOG_PHI -> Normals.logCdf(a);
            case LOG_PHI_INVERSE -> Normals.quantileOfLog(a);
            case OWENS_T -> Normals.owensT(a, b);
            case LOG_SKEW_NORMAL_CDF -> Normals.logSkewCdf(a, b);
            case TGAMMA -> Gamma.value(a);
            case LGAMMA -> Gammas.logGamma(a);
            case DIGAMMA -> Digamma.value(a);
            case TRIGAMMA -> trigamma(a);
            case LBETA -> Gammas.logBeta(a, b);
            case LOG_GAMMA_P -> Gammas.logIncomplete(a, b, true);
            case LOG_GAMMA_Q -> Gammas.logIncomplete(a, b, false);
            case LOG_INC_BETA -> Gammas.logIncompleteBeta(a, b, c);
            case INV_INC_BETA -> Roots.betaQuantile(a, b, c);
            case BESSEL_J -> Bessel.j(a, b);
            case BESSEL_Y -> Bessel.y(a, b);
            case LOG_BESSEL_I -> Bessel.logI(a, b);
            case LOG_BESSEL_K -> Bessel.logK(a, b);
            case VON_MISES_MASS -> Bessel.vonMisesMass(a, b);
            case LAMBERT_W -> Roots.lambertW(a == 0, b);
            case LOG_GAMMA_DRAW -> Variates.logGamma(a, b);
            case POISSON_DRAW -> Variates.poisson(a, b);
            case BINOMIAL_DRAW -> Variates.binomial(a, b, c);
            case VON_MISES_DRAW -> Variates.vonMises(a, b);
        };
    }

    private static double asinh(double x) {
        return x > 1e8 ? Math.log(x) + Math.log(2) : Math.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
    }

    /** For a function of one or two operands, the third is its value. */
    private double slope(int operand, double a, double b, double r) {
        boolean first = operand == 0;
        return switch (this) {
            case POW -> first ? (b == 0 ? 0 : b * Math.pow(a, b - 1)) : a == 0 ? 0 : r * Math.log(a);
            case EXPM1 -> Math.exp(a);
            case LOG1M_EXP -> -1 / Math.expm1(-a);
            case CBRT -> 1 / (3 * r * r);
            case HYPOT -> (first ? a : b) / r;
            case FLOOR, ROUND, QUOTIENT, LOG_GAMMA_DRAW, POISSON_DRAW, BINOMIAL_DRAW, VON_MISES_DRAW -> 0;
            case FMOD -> first ? 1 : (r - a) / b;
            case SIN -> Math.cos(a);
            case COS -> -Math.sin(a);
            case TAN -> 1 + r * r;
            case ASIN -> 1 / Math.sqrt(1 - a * a);
            case ACOS -> -1 / Math.sqrt(1 - a * a);
            case ATAN -> 1 / (1 + a * a);
            case ATAN2 -> (first ? b : -a) / (a * a + b * b);
            case SINH -> Math.cosh(a);
            case COSH -> Math.sinh(a);
            case ASINH -> 1 / Math.hypot(a, 1);
            case ERF -> 2 / ROOT_PI * Math.exp(-a * a);
            case ERFC -> -2 / ROOT_PI * Math.exp(-a * a);
            case INV_ERFC -> -ROOT_PI / 2 * Math.exp(r * r);
            case LOG_PHI -> Normals.logCdfSlope(a);
            case LOG_PHI_INVERSE -> 1 / Normals.logCdfSlope(r);
            case OWENS_T ->
                first
                        ? -Math.exp(-a * a / 2) * Erf.value(a * b / Math.sqrt(2)) / Math.sqrt(8 * Math.PI)
                        : Math.exp(-a * a * (1 + b * b) / 2) / (2 * Math.PI * (1 + b * b));
            case LOG_SKEW_NORMAL_CDF ->
                first
                        ? Math.sqrt(2 / Math.PI) * Math.exp(Normals.logCdf(a * b) - a * a / 2 - r)
                        : -Math.exp(-a * a * (1 + b * b) / 2 - r) / (Math.PI * (1 + b * b));
            case TGAMMA -> r * Digamma.value(a);
            case LGAMMA -> Gammas.digamma(a);
            case DIGAMMA -> trigamma(a);
            case TRIGAMMA ->
                byDifferences(0, a, 0, 0, Math.min(Math.abs(a), a > 0 ? a : Math.abs(a - Math.rint(a))) / 4);
            case LBETA -> Gammas.digamma(first ? a : b) - Gammas.digamma(a + b);
            case LOG_GAMMA_P, LOG_GAMMA_Q ->
                first
                        ? byDifferences(0, a, b, 0, scaleOfShape(a))
                        : (this == LOG_GAMMA_P ? 1 : -1) * Math.exp(Gammas.logGammaDensity(a, b) - r);
            case LOG_INC_BETA ->
                operand < 2
                        ? byDifferences(operand, a, b, r, scaleOfShape(first ? a : b))
                        : Math.exp(Gammas.logBetaDensity(a, b, r) - value(a, b, r));
            case INV_INC_BETA -> {
                double x = value(a, b, r);
                yield (operand < 2 ? -r * LOG_INC_BETA.slope(operand, a, b, x) : 1)
                        / Math.exp(Gammas.logBetaDensity(a, b, x));
            }
            case BESSEL_J, BESSEL_Y -> first ? 0 : (value(a - 1, b, 0) - value(a + 1, b, 0)) / 2;
            case LOG_BESSEL_I ->
                first ? byDifferences(0, a, b, 0, 1) : (a == 0 ? 0 : a / b) + Math.exp(value(a + 1, b, 0) - r);
            case LOG_BESSEL_K -> first ? 0 : a / b - Math.exp(value(a + 1, b, 0) - r);
            case VON_MISES_MASS ->
                first ? Math.exp(b * Math.cos(a) - Bessel.logI(0, b)) / (2 * Math.PI) : byDifferences(1, a, b, 0, b);
            case LAMBERT_W -> first ? 0 : 1 / (b + Math.exp(r));
        };
    }

    /** About how far a shape parameter must move to change a distribution. */
    private static double scaleOfShape(double shape) {
        return Math.min(shape, Math.sqrt(shape));
    }

    /** Central differences of sixth order, for derivatives with no closed form. About 11 digits are right. */
    private double byDifferences(int operand, double a, double b, double c, double scale) {
        double step = scale / 128;
        double[] weights = {45, -9, 1};
        double sum = 0;
        for (int i = 0; i < weights.length; i++) {
            double da = operand == 0 ? (i + 1) * step : 0;
            double db = operand == 1 ? (i + 1) * step : 0;
            sum += weights[i] * (value(a + da, b + db, c) - value(a - da, b - db, c));
        }
        return sum / (60 * step);
    }

    /** The library counts up from a negative argument, which from −2⁵³ down never ends. */
    private static double trigamma(double x) {
        return x < 0 ? Math.pow(Math.PI / Math.sin(Math.PI * (x % 1)), 2) - Trigamma.value(1 - x) : Trigamma.value(x);
    }
}
