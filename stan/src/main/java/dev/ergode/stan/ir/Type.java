package dev.ergode.stan.ir;

import dev.ergode.stan.syntax.Declarable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A type without sizes: a base, within any number of array dimensions. */
public final class Type {
    public enum Base {
        INT,
        REAL,
        VECTOR,
        ROW_VECTOR,
        MATRIX,
        TUPLE,
        VOID
    }

    public static final Type INT = new Type(Base.INT, 0, List.of());
    public static final Type REAL = new Type(Base.REAL, 0, List.of());
    public static final Type VECTOR = new Type(Base.VECTOR, 0, List.of());
    public static final Type ROW_VECTOR = new Type(Base.ROW_VECTOR, 0, List.of());
    public static final Type MATRIX = new Type(Base.MATRIX, 0, List.of());
    public static final Type VOID = new Type(Base.VOID, 0, List.of());

    public final Base base;
    public final int arrays;
    public final List<Type> members;

    private Type(Base base, int arrays, List<Type> members) {
        this.base = base;
        this.arrays = arrays;
        this.members = members;
    }

    public static Type tuple(List<Type> members) {
        return new Type(Base.TUPLE, 0, List.copyOf(members));
    }

    public static Type of(Declarable declared) {
        return switch (declared.rank) {
            case 0 -> declared == Declarable.INT ? INT : REAL;
            case 1 -> declared == Declarable.ROW_VECTOR ? ROW_VECTOR : VECTOR;
            default -> MATRIX;
        };
    }

    /** With more array dimensions, or fewer. */
    public Type inArrays(int more) {
        return more == 0 ? this : new Type(base, arrays + more, members);
    }

    public Type bare() {
        return inArrays(-arrays);
    }

    /** The number of indexes that it takes. */
    public int rank() {
        return arrays + (base == Base.MATRIX ? 2 : base == Base.VECTOR || base == Base.ROW_VECTOR ? 1 : 0);
    }

    public boolean isScalar() {
        return arrays == 0 && (base == Base.INT || base == Base.REAL);
    }

    /** Whether it is a scalar or a container of them. */
    public boolean isNumeric() {
        return base != Base.TUPLE && base != Base.VOID;
    }

    /** Whether it is a vector, a row vector or a matrix. */
    public boolean isAlgebraic() {
        return arrays == 0 && rank() > 0;
    }

    public boolean holdsInts() {
        return base == Base.INT || members.stream().anyMatch(Type::holdsInts);
    }

    public Type promoted() {
        return base == Base.INT ? REAL.inArrays(arrays) : this;
    }

    /** The type that both can be promoted to, if there is one. */
    public @Nullable Type join(Type other) {
        if (arrays != other.arrays
                || promoted().base != other.promoted().base
                || members.size() != other.members.size()) {
            return null;
        }
        List<Type> joined = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            Type member = members.get(i).join(other.members.get(i));
            if (member == null) {
                return null;
            }
            joined.add(member);
        }
        return base == Base.TUPLE ? tuple(joined).inArrays(arrays) : base == Base.INT ? other : this;
    }

    public boolean accepts(Type value) {
        return equals(join(value));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Type type && base == type.base && arrays == type.arrays && members.equals(type.members);
    }

    @Override
    public int hashCode() {
        return Objects.hash(base, arrays, members);
    }

    @Override
    public String toString() {
        StringJoiner inner = new StringJoiner(", ", "(", ")").setEmptyValue("");
        members.forEach(member -> inner.add(member.toString()));
        return (arrays == 0 ? "" : "array[" + ",".repeat(arrays - 1) + "] ")
                + base.name().toLowerCase(Locale.ROOT)
                + inner;
    }
}
