package dev.ergode.stan.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A tuple, or an array of them. */
public record Tuple(List<Value> members) implements Value {
    @Override
    public List<Tensor> tensors() {
        List<Tensor> tensors = new ArrayList<>();
        members.forEach(member -> tensors.addAll(member.tensors()));
        return tensors;
    }

    @Override
    public Value map(UnaryOperator<Tensor> change) {
        List<Value> changed = new ArrayList<>();
        members.forEach(member -> changed.add(member.map(change)));
        return new Tuple(changed);
    }

    @Override
    public String toString() {
        return members.stream().map(Value::toString).collect(Collectors.joining(",", "(", ")"));
    }
}
