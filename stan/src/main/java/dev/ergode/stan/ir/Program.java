package dev.ergode.stan.ir;

import dev.ergode.stan.graph.Failure;
import java.util.List;
import java.util.Map;

/** A checked program. All its blocks run in one scope, of this many slots. */
public record Program(List<Defined> functions, Map<String, Section> sections, int slots) {
    /**
     * A variable that a block declares for later blocks, or for the output.
     *
     * @param lastChange the last of the block's statements that can change it
     */
    public record Global(Variable variable, Declared declared, int lastChange) {
        public String name() {
            return variable.name();
        }
    }

    public record Section(List<Global> globals, List<Statement> statements) {
        static final Section EMPTY = new Section(List.of(), List.of());

        public void run(Scope scope) {
            statements.forEach(statement -> statement.execute(scope));
            validate(scope);
        }

        /** Checks the constraints of the variables. */
        public void validate(Scope scope) {
            for (Global global : globals) {
                try {
                    global.declared.validate(scope, scope.get(global.variable), global.name());
                } catch (Failure e) {
                    throw e.at(global.variable.span());
                }
            }
        }
    }

    public Section section(String name) {
        return sections.getOrDefault(name, Section.EMPTY);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        functions.forEach(text::append);
        sections.forEach((name, section) -> text.append(name)
                .append('\n')
                .append(new Statements.Sequence(section.statements).toString().indent(2)));
        return text.toString();
    }
}
