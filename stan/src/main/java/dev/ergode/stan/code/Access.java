package dev.ergode.stan.code;

/** How a loop finds one of its leaves. All but the first three take a number from the loop's header. */
enum Access {
    ZERO,
    ONE,
    MINUS_ONE,
    /** One constant for all turns. */
    CONSTANT,
    /** A constant for each turn. */
    CONSTANTS,
    /** One slot for all turns. */
    SLOT,
    /** Consecutive slots. */
    SLOTS,
    /** The result of the turn before, which stays in a register, as its adjoint does on the way back. */
    CARRIED,
    /** Slots from a table. */
    GATHERED;

    boolean isInHeader() {
        return compareTo(CONSTANT) >= 0;
    }

    boolean isSlot() {
        return compareTo(SLOT) >= 0;
    }

    boolean varies() {
        return this == CONSTANTS || compareTo(SLOTS) >= 0;
    }

    /** The value of a leaf that is not in the header. */
    double literal() {
        return this == ZERO ? 0 : this == ONE ? 1 : -1;
    }

    static Access ofConstant(double value) {
        return value == 0 ? ZERO : value == 1 ? ONE : value == -1 ? MINUS_ONE : CONSTANT;
    }
}
