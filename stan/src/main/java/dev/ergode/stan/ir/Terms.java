package dev.ergode.stan.ir;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.graph.Failure;
import dev.ergode.stan.graph.Op;
import dev.ergode.stan.graph.Special;
import dev.ergode.stan.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The simple kinds of {@link Term}. */
public final class Terms {
    private Terms() {}

    public static final class Literal extends Term {
        private final double number;

        public Literal(double number, Type type, Span span) {
            super(
                    type.equals(Type.INT) ? Long.toString((long) number) : Double.toString(number),
                    type,
                    span,
                    List.of());
            this.number = number;
        }

        @Override
        public double number(Scope scope) {
            return number;
        }
    }

    public static final class Read extends Term {
        private final Variable variable;

        public Read(Variable variable, Span span) {
            super(variable.name(), variable.type(), span, List.of());
            this.variable = variable;
        }

        @Override
        public double number(Scope scope) {
            return scope.numbers[variable.slot()];
        }

        @Override
        public Value value(Scope scope) {
            return scope.get(variable);
        }

        @Override
        boolean isData(Scope scope) {
            Site site = scope.site;
            if (type.base == Type.Base.INT || site == null) {
                return type.base == Type.Base.INT || variable.isData();
            }
            return variable.role() == Variable.Role.ARGUMENT ? site.isData(variable.slot()) : site.isAllData();
        }

        @Override
        public Variable variable() {
            return variable;
        }
    }

    /** An operation of the graph on up to three scalars. */
    public static final class Primitive extends Term {
        private final Op op;
        private final int detail;
        private final Term[] operands;

        public Primitive(Op op, int detail, Type type, Span span, Term... operands) {
            super(
                    (op == Op.SPECIAL ? Special.of(detail).name() : op.name()).toLowerCase(Locale.ROOT),
                    type,
                    span,
                    List.of(operands));
            this.op = op;
            this.detail = detail;
            this.operands = operands;
        }

        @Override
        public double number(Scope scope) {
            double a = operands[0].number(scope);
            double b = operands.length > 1 ? operands[1].number(scope) : 0;
            double result = scope.graph.apply(op, detail, a, b, operands.length > 2 ? operands[2].number(scope) : 0);
            if (type.base == Type.Base.INT && (int) result != result && !isNode(result)) {
                throw placed(
                        b == 0 && op == Op.SPECIAL
                                ? Failure.rejection("this divides an int by 0")
                                : Failure.mistake(Tensor.show(result) + " is too large for an int")
                                        .withFix("Compute it in reals, as by multiplying by 1.0 first."));
            }
            return type.base == Type.Base.INT && result == 0 ? 0 : result;
        }

        @Override
        boolean isBoolean() {
            return op == Op.LESS || op == Op.LESS_EQUAL || op == Op.EQUAL;
        }
    }

    public static final class Not extends Term {
        public Not(Term operand, Span span) {
            super("not", Type.INT, span, List.of(operand));
        }

        @Override
        public double number(Scope scope) {
            return scope.graph.not(parts.getFirst().condition(scope));
        }

        @Override
        boolean isBoolean() {
            return true;
        }
    }

    /** Computes its last part, after storing each earlier one in a variable for the next to read. */
    public static final class Staged extends Term {
        private final List<Variable> stages;

        public Staged(List<Variable> stages, List<Term> parts) {
            super("staged", parts.getLast().type, parts.getLast().span, parts);
            this.stages = stages;
        }

        @Override
        public Value value(Scope scope) {
            for (int i = 0; i < stages.size(); i++) {
                scope.bind(stages.get(i), parts.get(i).value(scope));
            }
            return parts.getLast().value(scope);
        }
    }

    /** A call of a transform, whose log Jacobian is dropped. */
    public static final class WithoutJacobian extends Term {
        public WithoutJacobian(Term call) {
            super("without_jacobian", call.type, call.span, List.of(call));
        }

        @Override
        public Value value(Scope scope) {
            boolean before = scope.run.jacobian;
            scope.run.jacobian = false;
            try {
                return parts.getFirst().value(scope);
            } finally {
                scope.run.jacobian = before;
            }
        }
    }

    /** A member of a tuple, or that member of each tuple in an array. */
    public static final class Member extends Term {
        private final int index;

        public Member(Term tuple, int index, Span span) {
            super(
                    "member" + (index + 1),
                    tuple.type.members.get(index).inArrays(tuple.type.arrays),
                    span,
                    List.of(tuple));
            this.index = index;
        }

        @Override
        public Value value(Scope scope) {
            return ((Tuple) parts.getFirst().value(scope)).members().get(index);
        }

        @Override
        public @Nullable Variable variable() {
            return parts.getFirst().variable();
        }
    }

    /** A tuple from its members, or an array, a row vector or a matrix from its elements. */
    public static final class Gathered extends Term {
        public Gathered(Type type, Span span, List<Term> elements) {
            super("of", type, span, elements);
        }

        @Override
        public Value value(Scope scope) {
            List<Value> elements = new ArrayList<>();
            parts.forEach(part -> elements.add(part.value(scope)));
            try {
                return type.rank() == 0
                        ? new Tuple(elements).copy()
                        : elements.isEmpty() ? Tensor.vector() : Value.stack(elements, elements.size());
            } catch (Failure e) {
                throw placed(e);
            }
        }
    }

    /** A library density's sum of terms. Without its constants, it leaves out those that are finite numbers. */
    public static final class Density extends Term {
        public Density(List<Term> terms, Span span) {
            super("terms", Type.REAL, span, terms);
        }

        @Override
        public double number(Scope scope) {
            boolean drops = scope.site != null && scope.site.unnormalised();
            double total = 0;
            for (Term part : parts) {
                double term = part.number(scope);
                total = drops && Double.isFinite(term) ? total : scope.graph.add(total, term);
            }
            return total;
        }
    }
}
