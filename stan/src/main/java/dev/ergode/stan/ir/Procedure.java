package dev.ergode.stan.ir;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function at particular types. */
public abstract class Procedure {
    /**
     * What a function asks of one argument.
     *
     * @param domain what each of its numbers must be, if anything
     * @param check the library function that rejects it if it lacks a structure, such as a simplex's
     * @param flat whether it arrives as a vector, whatever its shape
     */
    public record Parameter(
            String name,
            Type type,
            @Nullable Domain domain,
            @Nullable Procedure check,
            boolean flat) {
        public Parameter(String name, Type type) {
            this(name, type, null, null, false);
        }
    }

    public final String name;
    public final List<Parameter> parameters;

    protected Procedure(String name, List<Parameter> parameters) {
        this.name = name;
        this.parameters = parameters;
    }

    public abstract Type result();

    public boolean isLibrary() {
        return true;
    }

    /** It changes no argument, but may return one. A void function returns any value. */
    public abstract Value call(Site site, Value... arguments);

    /** The same, for one whose parameters and result are all scalars. */
    public double callOnScalars(Site site, double... arguments) {
        Value[] boxed = new Value[arguments.length];
        Arrays.setAll(boxed, i -> Tensor.scalar(arguments[i]));
        return ((Tensor) call(site, boxed)).data[0];
    }
}
