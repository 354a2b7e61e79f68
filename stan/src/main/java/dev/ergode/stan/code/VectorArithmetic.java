package dev.ergode.stan.code;

import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.ergode.numerics.Kernels;
import dev.ergode.stan.graph.Op;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Locale;
import java.util.function.IntConsumer;

/** A hardware vector at a time, on the Vector API, with the same rounding in each lane as scalar code. */
final class VectorArithmetic implements Arithmetic {
    private static final String PACKAGE = "jdk.incubator.vector";
    private static final ClassDesc DOUBLES = ClassDesc.of(PACKAGE, "DoubleVector");
    private static final ClassDesc VECTOR = ClassDesc.of(PACKAGE, "Vector");
    private static final ClassDesc SPECIES = ClassDesc.of(PACKAGE, "VectorSpecies");
    private static final ClassDesc MASK = ClassDesc.of(PACKAGE, "VectorMask");
    private static final ClassDesc OPERATORS = ClassDesc.of(PACKAGE, "VectorOperators");
    private static final ClassDesc COMPARISON = OPERATORS.nested("Comparison");

    @Override
    public TypeKind kind() {
        return TypeKind.REFERENCE;
    }

    @Override
    public int lanes() {
        return Kernels.best().lanes();
    }

    private void species(CodeBuilder code) {
        code.getstatic(DOUBLES, "SPECIES_" + Double.SIZE * lanes(), SPECIES);
    }

    @Override
    public void broadcast(CodeBuilder code) {
        species(code);
        code.dup_x2().pop().invokestatic(DOUBLES, "broadcast", MethodTypeDesc.of(DOUBLES, SPECIES, CD_double));
    }

    /** Through the first slots of the adjoints, since the result of reduceLanes changes when C2 compiles it. */
    @Override
    public void reduce(CodeBuilder code) {
        write(code, () -> code.aload(LoopWriter.ADJOINTS).iconst_0(), () -> {});
        code.dconst_0();
        for (int lane = 0; lane < lanes(); lane++) {
            code.aload(LoopWriter.ADJOINTS).loadConstant(lane).daload().dadd();
        }
    }

    @Override
    public void read(CodeBuilder code, Runnable place) {
        species(code);
        place.run();
        code.invokestatic(DOUBLES, "fromArray", MethodTypeDesc.of(DOUBLES, SPECIES, LoopWriter.ARRAY, CD_int));
    }

    @Override
    public void write(CodeBuilder code, Runnable place, Runnable value) {
        value.run();
        place.run();
        code.invokevirtual(DOUBLES, "intoArray", MethodTypeDesc.of(CD_void, LoopWriter.ARRAY, CD_int));
    }

    @Override
    public void apply(CodeBuilder code, Op op, int detail, IntConsumer operand) {
        switch (op) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MAX, MIN, SQUARE -> {
                operand.accept(0);
                operand.accept(op.arity - 1);
                String name =
                        op == Op.SQUARE ? "mul" : op.name().substring(0, 3).toLowerCase(Locale.ROOT);
                code.invokevirtual(DOUBLES, name, MethodTypeDesc.of(DOUBLES, VECTOR));
            }
            case SQRT, ABS -> {
                operand.accept(0);
                code.invokevirtual(DOUBLES, op.name().toLowerCase(Locale.ROOT), MethodTypeDesc.of(DOUBLES));
            }
            case LESS, LESS_EQUAL, EQUAL -> {
                broadcast(code.dconst_0());
                broadcast(code.dconst_1());
                operand.accept(0);
                code.getstatic(OPERATORS, op == Op.LESS ? "LT" : op == Op.EQUAL ? "EQ" : "LE", COMPARISON);
                operand.accept(1);
                blend(code);
            }
            case SELECT -> {
                operand.accept(2);
                operand.accept(1);
                operand.accept(0);
                broadcast(code.getstatic(OPERATORS, "NE", COMPARISON).dconst_0());
                blend(code);
            }
            case OPAQUE, DETACH -> operand.accept(0);
            default -> throw new IllegalStateException(op + " has no vector instruction");
        }
    }

    /** Of the values if false and if true, and then a comparison between its two sides. */
    private static void blend(CodeBuilder code) {
        code.invokevirtual(DOUBLES, "compare", MethodTypeDesc.of(MASK, COMPARISON, VECTOR))
                .invokevirtual(DOUBLES, "blend", MethodTypeDesc.of(DOUBLES, VECTOR, MASK));
    }
}
