package dev.ergode.stan.data;

import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.ir.Value;

/**
 * One variable of a file. A fault in it matters only if a program reads it.
 *
 * @param fault what is wrong, as words that follow the variable's name; or nothing
 */
public record Entry(Value value, String fault) {
    static Entry faulty(String fault) {
        return new Entry(Tensor.vector(), fault);
    }
}
