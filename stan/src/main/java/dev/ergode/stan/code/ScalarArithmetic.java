package dev.ergode.stan.code;

import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Special;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Locale;
import java.util.function.IntConsumer;

/** One double at a time. */
final class ScalarArithmetic implements Arithmetic {
    private static final ClassDesc MATH = ClassDesc.of("java.lang.Math");
    private static final ClassDesc SPECIAL = ClassDesc.of(Special.class.getName());
    private static final MethodTypeDesc UNARY = MethodTypeDesc.of(CD_double, CD_double);
    private static final MethodTypeDesc BINARY = MethodTypeDesc.of(CD_double, CD_double, CD_double);
    private static final MethodTypeDesc CODED = MethodTypeDesc.of(CD_double, CD_int, CD_double, CD_double, CD_double);

    @Override
    public TypeKind kind() {
        return TypeKind.DOUBLE;
    }

    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public void broadcast(CodeBuilder code) {}

    @Override
    public void reduce(CodeBuilder code) {}

    @Override
    public void read(CodeBuilder code, Runnable place) {
        place.run();
        code.daload();
    }

    @Override
    public void write(CodeBuilder code, Runnable place, Runnable value) {
        place.run();
        value.run();
        code.dastore();
    }

    @Override
    public void apply(CodeBuilder code, Op op, int detail, IntConsumer operand) {
        if (op == Op.SPECIAL || op == Op.SLOPE) {
            code.loadConstant(detail);
        }
        for (int i = 0; i < op.arity; i++) {
            operand.accept(i);
        }
        String name = op.name().toLowerCase(Locale.ROOT);
        switch (op) {
            case ADD -> code.dadd();
            case SUBTRACT -> code.dsub();
            case MULTIPLY -> code.dmul();
            case DIVIDE -> code.ddiv();
            case SQUARE -> code.dup2().dmul();
            case OPAQUE, DETACH -> {}
            case SQRT, ABS, EXP, LOG -> code.invokestatic(MATH, name, UNARY);
            case MAX, MIN -> code.invokestatic(MATH, name, BINARY);
            case LOG1P -> code.invokestatic(Support.STATISTICS, name, UNARY);
            case LESS, EQUAL -> code.invokestatic(Support.DESCRIPTOR, name, BINARY);
            case LESS_EQUAL -> code.invokestatic(Support.DESCRIPTOR, "lessOrEqual", BINARY);
            case SELECT -> code.invokestatic(Support.DESCRIPTOR, name, BINARY.insertParameterTypes(0, CD_double));
            case SPECIAL -> code.invokestatic(SPECIAL, "valueOf", CODED);
            case SLOPE -> code.invokestatic(SPECIAL, "slopeOf", CODED);
            case INPUT, SUM, CALL, OUTPUT, LOG_SUM_EXP ->
                throw new IllegalStateException(op + " is not an instruction");
        }
    }
}
