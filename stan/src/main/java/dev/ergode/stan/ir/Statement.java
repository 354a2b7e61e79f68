package dev.ergode.stan.ir;

/** A statement. Its text shows the typed form of the program. */
public interface Statement {
    /** How a statement ended. All but the first mean that nothing is left running under the scope's mask. */
    enum Flow {
        NEXT,
        CONTINUE,
        BREAK,
        RETURN
    }

    Flow execute(Scope scope);
}
