package dev.ergode.stan.check;

import dev.ergode.stan.ir.Domain;
import dev.ergode.stan.ir.Procedure;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.syntax.Declarable;
import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Node.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One overload of a function. The library's may use more types than Stan has: the {@link Domain}s, the structured types
 * such as simplex, and the {@link Pattern}s, for which the body is checked anew at each type given.
 */
final class Signature {
    private static final int PATTERN_COST = 10;
    private static final int LIFT_COST = 1000;

    enum Pattern {
        ANY,
        /** An array, a vector or a row vector. */
        SEQUENCE,
        /** Numbers in one dimension, seen as a vector. As a result, the type of the first argument. */
        REALS,
        /** Numbers in any container, seen as a vector with the last index running fastest. */
        VALUES,
        /** An array of ints, likewise seen in one dimension. */
        INTEGERS;

        boolean fits(Type type) {
            return switch (this) {
                case ANY -> type.base != Type.Base.VOID;
                case SEQUENCE -> type.arrays > 0 || type.rank() == 1;
                case REALS -> type.isNumeric() && type.rank() == 1;
                case VALUES -> type.isNumeric() && type.rank() > 0;
                case INTEGERS -> type.base == Type.Base.INT && type.arrays > 0;
            };
        }

        Type seenAs(Type type) {
            return this == ANY || this == SEQUENCE ? type : this == INTEGERS ? Type.INT.inArrays(1) : Type.VECTOR;
        }
    }

    /** A parameter or the result. With a pattern, the type holds only its extra array dimensions. */
    record Slot(
            String name,
            Type type,
            @Nullable Pattern pattern,
            @Nullable Domain domain,
            @Nullable Declarable structure) {}

    /**
     * How some arguments fit.
     *
     * @param depths for each, the dimensions that it has beyond its parameter
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Match(Signature signature, int[] depths, int cost) {}

    final String name;
    final Node node;
    final Slot result;
    final List<Slot> slots = new ArrayList<>();
    final Map<List<Type>, Procedure> instances = new HashMap<>();

    Signature(Node node) {
        this.node = node;
        name = node.text();
        result = slot("", node.part(0));
        node.partsFrom(2).forEach(parameter -> slots.add(slot(parameter.text(), parameter.part(0))));
    }

    boolean isLibrary() {
        return node.span().source.library;
    }

    List<Type> types() {
        return slots.stream().map(Slot::type).toList();
    }

    private static Slot slot(String name, Node node) {
        if (node.is(Kind.ARRAY_TYPE)) {
            Slot element = slot(name, node.part(0));
            return new Slot(
                    name,
                    element.type.inArrays(node.parts().size() - 1),
                    element.pattern,
                    element.domain,
                    element.structure);
        }
        if (node.is(Kind.TUPLE_TYPE)) {
            return new Slot(
                    name,
                    Type.tuple(node.parts().stream()
                            .map(member -> slot(name, member).type)
                            .toList()),
                    null,
                    null,
                    null);
        }
        Declarable declarable = Declarable.of(node.text());
        boolean library = node.span().source.library;
        if (declarable != null && declarable.isStructured() && !library) {
            throw node.span()
                    .error(
                            "a function's types have no constraints",
                            "Write " + Type.of(declarable) + " for " + declarable + ".");
        }
        if (declarable != null) {
            return new Slot(name, Type.of(declarable), null, null, declarable.isStructured() ? declarable : null);
        }
        if (node.text().equals("void") && name.isEmpty()) {
            return new Slot(name, Type.VOID, null, null, null);
        }
        if (!library) {
            throw Declarable.unknown(node.text(), node.span());
        }
        String constant = node.text().toUpperCase(Locale.ROOT);
        for (Domain domain : Domain.values()) {
            if (domain.name().equals(constant)) {
                return new Slot(name, domain.type, null, domain, null);
            }
        }
        return new Slot(name, Type.VOID, Pattern.valueOf(constant), null, null);
    }

    @Nullable
    Match match(List<Type> given) {
        if (given.size() != slots.size()) {
            return null;
        }
        int[] depths = new int[given.size()];
        int cost = 0;
        Type container = null;
        for (int i = 0; i < depths.length; i++) {
            Slot slot = slots.get(i);
            Type type = given.get(i);
            if (slot.pattern != null ? slot.pattern.fits(type) : slot.type.accepts(type)) {
                cost += slot.pattern != null ? patternCost(slot.pattern) : promotions(slot.type, type);
                continue;
            }
            depths[i] = slot.pattern == null && isLibrary() ? depth(slot.type, type) : -1;
            if (depths[i] < 0 || (isElementwise() && container != null && !areAlike(container, type))) {
                return null;
            }
            container = type;
            cost += LIFT_COST + (slot.type.base == type.base ? 0 : 1);
        }
        return new Match(this, depths, cost);
    }

    /** An array of ints goes with any container of as many dimensions. */
    private static boolean areAlike(Type a, Type b) {
        return a.join(b) != null || (a.rank() == b.rank() && (a.base == Type.Base.INT || b.base == Type.Base.INT));
    }

    private static int patternCost(Pattern pattern) {
        return PATTERN_COST * (pattern == Pattern.ANY ? 3 : pattern == Pattern.INTEGERS ? 1 : 2);
    }

    private static int promotions(Type wanted, Type given) {
        int count = wanted.base == given.base ? 0 : 1;
        for (int i = 0; i < wanted.members.size(); i++) {
            count += promotions(wanted.members.get(i), given.members.get(i));
        }
        return count;
    }

    /** Whether it is a plain function of scalars, which applies to each number of any container. */
    boolean isElementwise() {
        Suffix suffix = Suffix.of(name);
        return !suffix.hasVariate()
                && suffix != Suffix.RANDOM
                && result.type.isScalar()
                && slots.stream().allMatch(slot -> slot.type.isScalar());
    }

    /** The extra dimensions that an argument is applied over, or −1 if it cannot be. */
    private int depth(Type wanted, Type given) {
        Suffix suffix = Suffix.of(name);
        boolean distribution = suffix.hasVariate() || suffix == Suffix.RANDOM;
        if (wanted.isScalar()) {
            boolean numbers = given.base == Type.Base.INT || (wanted.base == Type.Base.REAL && given.isNumeric());
            boolean storable = result.type.base != Type.Base.INT || given.rank() == given.arrays;
            return numbers && (distribution ? given.rank() == 1 : isElementwise() && storable) ? given.rank() : -1;
        }
        boolean transform = suffix == Suffix.JACOBIAN || name.endsWith("constrain");
        boolean alike = given.base == wanted.base
                || (distribution && wanted.base == Type.Base.VECTOR && given.base == Type.Base.ROW_VECTOR);
        return wanted.isAlgebraic() && alike && (transform || (distribution && given.arrays <= 1)) ? given.arrays : -1;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", name + "(", ")");
        for (Slot slot : slots) {
            text.add((slot.pattern == null ? slot.type : slot.pattern.name().toLowerCase(Locale.ROOT)) + " "
                    + slot.name);
        }
        return text.toString();
    }
}
