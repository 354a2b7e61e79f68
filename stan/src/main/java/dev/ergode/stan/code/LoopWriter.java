package dev.ergode.stan.code;

import static dev.ergode.stan.graph.Graph.isNode;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.ergode.stan.code.Loop.Form;
import dev.ergode.stan.code.Loop.Task;
import dev.ergode.stan.graph.Formula;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.function.IntConsumer;

/** Writes the bytecode of one {@link Loop}. */
final class LoopWriter {
    static final ClassDesc ARRAY = CD_double.arrayType();

    /** The values, the adjoints, the table, the constants, and where the header is in the table. */
    static final MethodTypeDesc TYPE = MethodTypeDesc.of(CD_void, ARRAY, ARRAY, CD_int.arrayType(), ARRAY, CD_int);

    static final int ADJOINTS = 1;
    private static final int VALUES = 0;
    private static final int TABLE = 2;
    private static final int CONSTANTS = 3;
    private static final int HEADER = 4;

    private final CodeBuilder code;
    private final Loop loop;
    private final IntConsumer header;
    private final Arithmetic arithmetic;
    private final Formula body;
    private final Graph graph;
    private final int leaves;
    // Local variables: by node, then by leaf.
    private final int[] locals;
    private final int[] places;
    private final int[] totals;
    private final int turn;
    private final int results;
    private final int stride;

    /** The header pushes its number at an offset. */
    LoopWriter(CodeBuilder code, Loop loop, IntConsumer header) {
        this.header = header;
        this.code = code;
        this.loop = loop;
        this.arithmetic = loop.form == Form.VECTOR ? new VectorArithmetic() : new ScalarArithmetic();
        this.body = loop.body();
        this.graph = body.graph();
        this.leaves = loop.accesses.size();
        locals = new int[graph.size()];
        places = new int[leaves];
        totals = new int[leaves];
        turn = code.allocateLocal(TypeKind.INT);
        results = fromHeader(Loop.RESULTS);
        stride = loop.shape.width() > 1 ? fromHeader(Loop.STRIDE) : 0;
    }

    void write() {
        int[] nodes = body.needed();
        for (int leaf = 0, at = Loop.LEAVES; leaf < leaves; leaf++) {
            places[leaf] = loop.accesses.get(leaf).isInHeader() ? fromHeader(at++) : 0;
            if (hasShare(leaf) && (loop.accesses.get(leaf) == Access.SLOT || isCarried(leaf))) {
                push(0);
                totals[leaf] = keep();
            }
        }
        for (int node : nodes) {
            if (isSteady(node)) {
                arithmetic.broadcast(code.aload(array(node)).iload(places[node]).daload());
                locals[node] = keep();
            }
        }
        repeat(() -> writeTurn(nodes));
        for (int leaf = 0; leaf < leaves; leaf++) {
            if (totals[leaf] > 0) {
                code.aload(ADJOINTS).iload(places[leaf]).dup2().daload().loadLocal(arithmetic.kind(), totals[leaf]);
                arithmetic.reduce(code);
                code.dadd().dastore();
            }
        }
    }

    /** The reverse pass of a scalar loop runs backwards, since a turn may use the result of an earlier one. */
    private void repeat(Runnable turnBody) {
        if (loop.form == Form.ONCE) {
            code.iconst_0().istore(turn);
            turnBody.run();
            return;
        }
        int turns = fromHeader(Loop.TURNS);
        boolean backwards = loop.task == Task.ADJOINTS && loop.form == Form.SCALAR;
        Label end = code.newLabel();
        (backwards ? code.iload(turns).iconst_1().isub() : code.iconst_0()).istore(turn);
        Label start = code.newBoundLabel();
        if (backwards) {
            code.iload(turn).iflt(end);
        } else {
            code.iload(turn).iload(turns).if_icmpge(end);
        }
        turnBody.run();
        code.iinc(turn, backwards ? -1 : arithmetic.lanes()).goto_(start).labelBinding(end);
    }

    private void writeTurn(int[] nodes) {
        for (int node : nodes) {
            if (!isSteady(node)) {
                compute(node);
                locals[node] = keep();
            }
        }
        double[] outputs = body.outputs();
        if (loop.task == Task.ADJOINTS) {
            for (int leaf = 0; leaf < leaves; leaf++) {
                if (hasShare(leaf)) {
                    addShare(leaf, outputs[leaf]);
                }
            }
        } else if (loop.task == Task.VALUES && outputs.length == 2) {
            push(outputs[0]);
            push(outputs[1]);
            own(VALUES, 0);
            code.iload(stride)
                    .invokestatic(
                            Support.STATISTICS,
                            "logSumExp",
                            MethodTypeDesc.of(CD_void, CD_double, CD_double, ARRAY, CD_int, CD_int));
        } else {
            for (int i = 0; i < outputs.length; i++) {
                double value = outputs[i];
                int beside = outputs.length - 1 + i;
                arithmetic.write(code, () -> own(VALUES, beside), () -> push(value));
            }
            for (int leaf = 0; leaf < leaves; leaf++) {
                if (isCarried(leaf) && locals[leaf] > 0) {
                    push(outputs[0]);
                    code.dstore(locals[leaf]);
                }
            }
        }
    }

    private void compute(int node) {
        if (graph.op(node) != Op.INPUT) {
            arithmetic.apply(code, graph.op(node), graph.detail(node), i -> push(graph.operand(node, i)));
        } else if (node < leaves) {
            arithmetic.read(code, () -> leaf(array(node), node));
        } else {
            boolean adjoint = node == leaves + loop.shape.width();
            arithmetic.read(code, () -> own(adjoint ? ADJOINTS : VALUES, adjoint ? 0 : node - leaves));
            for (int leaf = 0; adjoint && leaf < leaves; leaf++) {
                if (isCarried(leaf) && hasShare(leaf)) {
                    code.dload(totals[leaf]).dadd();
                }
            }
        }
    }

    private void addShare(int leaf, double share) {
        if (isCarried(leaf)) {
            push(share);
            code.dstore(totals[leaf]);
        } else if (totals[leaf] > 0) {
            addTo(() -> code.loadLocal(arithmetic.kind(), totals[leaf]), share);
            code.storeLocal(arithmetic.kind(), totals[leaf]);
        } else {
            Runnable place = () -> leaf(ADJOINTS, leaf);
            arithmetic.write(code, place, () -> addTo(() -> arithmetic.read(code, place), share));
        }
    }

    /** The total comes second: as the receiver of a call, a vector that a loop carries would live on the heap. */
    private void addTo(Runnable total, double share) {
        arithmetic.apply(code, Op.ADD, 0, i -> {
            if (i == 1) {
                total.run();
            } else {
                push(share);
            }
        });
    }

    private boolean hasShare(int leaf) {
        return loop.task == Task.ADJOINTS && body.outputs()[leaf] != 0;
    }

    private boolean isCarried(int leaf) {
        return loop.accesses.get(leaf) == Access.CARRIED;
    }

    /** Whether it is read once, before the loop. The inputs are the first nodes, so a leaf's number is its node's. */
    private boolean isSteady(int node) {
        return node < leaves && (!loop.accesses.get(node).varies() || (isCarried(node) && loop.task != Task.ADJOINTS));
    }

    private int array(int leaf) {
        return loop.accesses.get(leaf).isSlot() ? VALUES : CONSTANTS;
    }

    private void leaf(int array, int leaf) {
        boolean gathered = loop.accesses.get(leaf) == Access.GATHERED;
        code.aload(array);
        (gathered ? code.aload(TABLE) : code).iload(places[leaf]).iload(turn).iadd();
        if (gathered) {
            code.iaload();
        }
    }

    private void own(int array, int beside) {
        code.aload(array).iload(results);
        for (int i = 0; i < beside; i++) {
            code.iload(stride).iadd();
        }
        code.iload(turn).iadd();
    }

    private void push(double scalar) {
        if (isNode(scalar)) {
            code.loadLocal(arithmetic.kind(), locals[Graph.id(scalar)]);
        } else {
            arithmetic.broadcast(code.loadConstant(scalar));
        }
    }

    private int keep() {
        int local = code.allocateLocal(arithmetic.kind());
        code.storeLocal(arithmetic.kind(), local);
        return local;
    }

    private int fromHeader(int offset) {
        int local = code.allocateLocal(TypeKind.INT);
        header.accept(offset);
        code.istore(local);
        return local;
    }

    static void readHeader(CodeBuilder code, int offset) {
        code.aload(TABLE).iload(HEADER).loadConstant(offset).iadd().iaload();
    }
}
