package dev.ergode.stan.ir;

import dev.ergode.stan.syntax.Span;

/**
 * A variable's place in its scope.
 *
 * @param section the block that declares it, or "functions"
 */
public record Variable(String name, Type type, int slot, Role role, String section, Span span) {
    public enum Role {
        /** Declared at the top of a block other than the model, and seen by later blocks. */
        GLOBAL,
        LOCAL,
        /** Its slot is its place among the arguments. */
        ARGUMENT,
        LOOP
    }

    public boolean isParameter() {
        return section.equals("parameters");
    }

    public boolean isData() {
        return section.endsWith("data");
    }
}
