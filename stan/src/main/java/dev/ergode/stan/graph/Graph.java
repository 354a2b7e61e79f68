package dev.ergode.stan.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A growing graph of operations, each after its operands.
 *
 * <p>A scalar is a double: either a number, or a NaN whose payload names a node. An operation on numbers is done at
 * once, and one that the graph already holds is not added again. So the same code that computes with data records what
 * depends on parameters, with no object for each scalar. Java's own arithmetic must never touch a node.
 */
public final class Graph {
    public static final int MAX_NODES = 200_000_000;

    private static final long TAG = 0x7ffc_0000L;
    private static final int FIRST_CAPACITY = 32;

    private Op[] ops = new Op[FIRST_CAPACITY];
    private int[] details = new int[FIRST_CAPACITY];
    private int[] hashes = new int[FIRST_CAPACITY];
    private double[] operands = new double[3 * FIRST_CAPACITY];
    /** Open addressing. An entry is a node's number plus 1. */
    private int[] table = new int[2 * FIRST_CAPACITY];

    private final List<Object> attachments = new ArrayList<>();
    private int size;
    private int inputs;
    int mostNodes = MAX_NODES;

    public static boolean isNode(double scalar) {
        return Double.doubleToRawLongBits(scalar) >>> 32 == TAG;
    }

    public static double node(int id) {
        return Double.longBitsToDouble(TAG << 32 | id);
    }

    public static int id(double node) {
        return (int) Double.doubleToRawLongBits(node);
    }

    public static boolean same(double a, double b) {
        return Double.doubleToRawLongBits(a) == Double.doubleToRawLongBits(b);
    }

    public static boolean anyNode(double[] scalars) {
        for (double scalar : scalars) {
            if (isNode(scalar)) {
                return true;
            }
        }
        return false;
    }

    public static long mix(long hash, double scalar) {
        long bits = Double.doubleToRawLongBits(scalar);
        long mixed = (hash + (bits ^ bits >>> 32)) * 0x9e3779b97f4a7c15L;
        return mixed ^ mixed >>> 29;
    }

    public int size() {
        return size;
    }

    public boolean isFull() {
        return size >= mostNodes;
    }

    public int inputs() {
        return inputs;
    }

    public Op op(int node) {
        return ops[node];
    }

    public int detail(int node) {
        return details[node];
    }

    public Sum sumAt(int node) {
        return (Sum) attachments.get(details[node]);
    }

    public Call callAt(int node) {
        return (Call) attachments.get(details[node]);
    }

    /** How many operands a node has, counting a sum's terms and a call's operands. */
    public int arity(int node) {
        Op op = ops[node];
        return op == Op.SUM ? sumAt(node).terms.length : op == Op.CALL ? callAt(node).operands.length : op.arity;
    }

    public double operand(int node, int index) {
        Op op = ops[node];
        if (op == Op.SUM) {
            return node(sumAt(node).terms[index]);
        }
        return op == Op.CALL ? callAt(node).operands[index] : operands[3 * node + index];
    }

    /** The numbers of those operands that are nodes. The caller must not change them. */
    public int[] operandNodes(int node) {
        if (ops[node] == Op.SUM) {
            return sumAt(node).terms;
        }
        int[] nodes = new int[arity(node)];
        int count = 0;
        for (int i = 0; i < nodes.length; i++) {
            double operand = operand(node, i);
            nodes[count] = id(operand);
            count += isNode(operand) ? 1 : 0;
        }
        return count == nodes.length ? nodes : Arrays.copyOf(nodes, count);
    }

    public double input() {
        return node(append(Op.INPUT, inputs++, 0, 0, 0, 0));
    }

    public double[] inputs(int count) {
        double[] nodes = new double[count];
        for (int i = 0; i < count; i++) {
            nodes[i] = input();
        }
        return nodes;
    }

    public double opaque(double scalar) {
        return isNode(scalar) ? scalar : find(Op.OPAQUE, 0, scalar, 0, 0);
    }

    public double add(double a, double b) {
        return apply(Op.ADD, 0, a, b, 0);
    }

    public double subtract(double a, double b) {
        return apply(Op.SUBTRACT, 0, a, b, 0);
    }

    public double multiply(double a, double b) {
        return apply(Op.MULTIPLY, 0, a, b, 0);
    }

    public double divide(double a, double b) {
        return apply(Op.DIVIDE, 0, a, b, 0);
    }

    public double negate(double a) {
        return multiply(a, -1);
    }

    public double less(double a, double b) {
        return apply(Op.LESS, 0, a, b, 0);
    }

    public double lessOrEqual(double a, double b) {
        return apply(Op.LESS_EQUAL, 0, a, b, 0);
    }

    public double equal(double a, double b) {
        return apply(Op.EQUAL, 0, a, b, 0);
    }

    public double select(double condition, double ifTrue, double ifFalse) {
        return apply(Op.SELECT, 0, condition, ifTrue, ifFalse);
    }

    /** Conditions are 0 or 1. */
    public double not(double condition) {
        return subtract(1, condition);
    }

    public double and(double a, double b) {
        return multiply(a, b);
    }

    public double or(double a, double b) {
        return a == 0 || b == 1 ? b : b == 0 || a == 1 ? a : apply(Op.MAX, 0, a, b, 0);
    }

    public double apply(Op op, double a) {
        return apply(op, 0, a, 0, 0);
    }

    /** Operands that the operation does not have are 0. */
    public double apply(Op op, int detail, double a, double b, double c) {
        if (op == Op.SELECT && (!isNode(a) || same(b, c))) {
            return a != 0 ? b : c;
        }
        if (!isNode(a) && !isNode(b) && !isNode(c)) {
            return op.value(detail, a, b, c);
        }
        boolean swap = !isNode(a) && (op == Op.ADD || op == Op.MULTIPLY || op == Op.LOG_SUM_EXP);
        return swap ? simplify(op, detail, b, a, c) : simplify(op, detail, a, b, c);
    }

    /** A node is a NaN, so it equals no number. A product with 0 is taken as 0, which keeps sparse data sparse. */
    private double simplify(Op op, int detail, double a, double b, double c) {
        boolean unchanged = switch (op) {
            case ADD, SUBTRACT -> b == 0;
            case MULTIPLY -> b == 1;
            case DIVIDE -> b == 1 || a == 0;
            case SELECT -> b == 1 && c == 0;
            case LOG_SUM_EXP -> b == Double.NEGATIVE_INFINITY;
            default -> false;
        };
        if (unchanged || (op == Op.SUBTRACT && same(a, b))) {
            return unchanged ? a : 0;
        }
        if (op == Op.MULTIPLY && (b == 0 || same(a, b))) {
            return b == 0 ? 0 : find(Op.SQUARE, 0, a, 0, 0);
        }
        return op == Op.SPECIAL && detail == Special.POW.code() ? power(a, b) : find(op, detail, a, b, c);
    }

    private double power(double base, double exponent) {
        if (exponent == Math.rint(exponent) && exponent >= -2 && exponent <= 4) {
            double product = 1;
            for (int i = 0; i < Math.abs(exponent); i++) {
                product = multiply(product, base);
            }
            return exponent < 0 ? divide(1, product) : product;
        }
        return exponent == 0.5 ? apply(Op.SQRT, base) : find(Op.SPECIAL, Special.POW.code(), base, exponent, 0);
    }

    double sum(Sum sum) {
        return node(attach(Op.SUM, sum));
    }

    /** Returns the block's outputs. If the operands are all numbers it runs at once, and may throw a {@link Failure}. */
    public double[] call(Block block, double[] scalars) {
        double[] outputs = new double[block.outputs()];
        if (!anyNode(scalars)) {
            block.start(scalars).forward(scalars, outputs);
            return outputs;
        }
        int known = size;
        int call = attach(Op.CALL, new Call(block, scalars.clone()));
        for (int i = 0; i < outputs.length; i++) {
            outputs[i] = node(call < known ? call + 1 + i : append(Op.OUTPUT, i, node(call), 0, 0, 0));
        }
        return outputs;
    }

    private int attach(Op op, Object attachment) {
        int hash = attachment.hashCode() | Integer.MIN_VALUE;
        for (int at = hash & (table.length - 1); table[at] != 0; at = (at + 1) & (table.length - 1)) {
            int node = table[at] - 1;
            if (hashes[node] == hash
                    && ops[node] == op
                    && attachments.get(details[node]).equals(attachment)) {
                return node;
            }
        }
        attachments.add(attachment);
        return append(op, attachments.size() - 1, 0, 0, 0, hash);
    }

    @SuppressWarnings("EnumOrdinal")
    private double find(Op op, int detail, double a, double b, double c) {
        int hash = (int) mix(mix(mix((op.ordinal() + 64L * detail) << 32, a), b), c) | Integer.MIN_VALUE;
        for (int at = hash & (table.length - 1); table[at] != 0; at = (at + 1) & (table.length - 1)) {
            int node = table[at] - 1;
            if (hashes[node] == hash
                    && ops[node] == op
                    && details[node] == detail
                    && same(operands[3 * node], a)
                    && same(operands[3 * node + 1], b)
                    && same(operands[3 * node + 2], c)) {
                return node(node);
            }
        }
        return node(append(op, detail, a, b, c, hash));
    }

    /** A node with a hash of 0 is never looked up. */
    private int append(Op op, int detail, double a, double b, double c, int hash) {
        if (size == ops.length) {
            grow();
        }
        ops[size] = op;
        details[size] = detail;
        hashes[size] = hash;
        operands[3 * size] = a;
        operands[3 * size + 1] = b;
        operands[3 * size + 2] = c;
        enter(size);
        return size++;
    }

    private void enter(int node) {
        if (hashes[node] != 0) {
            int at = hashes[node] & (table.length - 1);
            while (table[at] != 0) {
                at = (at + 1) & (table.length - 1);
            }
            table[at] = node + 1;
        }
    }

    /** Frees what only adding a node needs. None may be added after this. */
    public void finish() {
        table = new int[0];
        hashes = new int[0];
        resize(size);
    }

    private void resize(int capacity) {
        ops = Arrays.copyOf(ops, capacity);
        details = Arrays.copyOf(details, capacity);
        operands = Arrays.copyOf(operands, 3 * capacity);
    }

    private void grow() {
        if (isFull()) {
            throw Failure.mistake("the program does more than " + mostNodes + " operations on its parameters")
                    .withFix("Look for a loop that never ends.");
        }
        int capacity = Math.min(2 * size, mostNodes);
        resize(capacity);
        hashes = Arrays.copyOf(hashes, capacity);
        table = new int[2 * table.length];
        for (int node = 0; node < size; node++) {
            enter(node);
        }
    }
}
