package dev.ergode.stan.code;

import dev.ergode.stan.graph.Op;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.function.IntConsumer;

/** The instructions for a loop's numbers, which are doubles or vectors of them. Operands are on the stack. */
interface Arithmetic {
    TypeKind kind();

    int lanes();

    /** Turns a double into a number. */
    void broadcast(CodeBuilder code);

    /** Turns a number into a double, by adding up its lanes. */
    void reduce(CodeBuilder code);

    /** Reads from the array and the index that {@code place} pushes. */
    void read(CodeBuilder code, Runnable place);

    void write(CodeBuilder code, Runnable place, Runnable value);

    /** Pushes the result of an operation, whose operands the caller pushes when asked. */
    void apply(CodeBuilder code, Op op, int detail, IntConsumer operand);
}
