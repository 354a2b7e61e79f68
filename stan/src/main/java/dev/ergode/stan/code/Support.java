package dev.ergode.stan.code;

import dev.ergode.numerics.Statistics;
import java.lang.constant.ClassDesc;

/** What generated code calls. It is public because that code has a class loader of its own. */
public final class Support {
    static final ClassDesc DESCRIPTOR = ClassDesc.of(Support.class.getName());

    static final ClassDesc STATISTICS = ClassDesc.of(Statistics.class.getName());

    private Support() {}

    public static double less(double a, double b) {
        return a < b ? 1 : 0;
    }

    public static double lessOrEqual(double a, double b) {
        return a <= b ? 1 : 0;
    }

    public static double equal(double a, double b) {
        return a == b ? 1 : 0;
    }

    public static double select(double condition, double ifTrue, double ifFalse) {
        return condition != 0 ? ifTrue : ifFalse;
    }
}
