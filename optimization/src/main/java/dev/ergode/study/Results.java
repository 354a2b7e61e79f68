package dev.ergode.study;

import dev.ergode.journal.Entry;
import dev.ergode.posterior.Polish;
import dev.ergode.search.History;
import dev.ergode.search.Result;
import dev.ergode.search.Walker;
import dev.ergode.space.Cube;
import dev.ergode.space.Domain;
import dev.ergode.space.Parameter;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The finished trials of a study, placed in one space. Taking in another costs the same however many there are. */
final class Results {
    // In widths of a range. A result from further outside it would only blur the model.
    private static final double FURTHEST = 3;

    // Reals that differ by less than this share of their range are the same.
    private static final double RESOLUTION = 1e-12;

    final Space space;
    final Cube cube;
    final Terms terms;
    final Optional<Walker> walker;
    final Optional<Inquiry> inquiry;

    private final int sign;
    private final List<Result> placed = new ArrayList<>();
    private final Set<LongBuffer> tried = new HashSet<>();
    private @Nullable Polisher polisher;
    private @Nullable Entry best;
    private int seen;
    private int evaluations;
    private double seconds;

    Results(Space space, Terms terms) {
        this.space = space;
        this.cube = new Cube(space);
        this.terms = terms;
        sign = terms.sign();
        walker = terms.walker(cube);
        inquiry = terms.aim().map(aim -> new Inquiry(space, terms, aim));
    }

    void catchUp(List<Entry> finished, Predicate<Entry> counts) {
        for (; seen < finished.size(); seen++) {
            if (counts.test(finished.get(seen))) {
                add(finished.get(seen));
            }
        }
    }

    private void add(Entry entry) {
        evaluations += Ledger.isCharged(entry) ? 1 : 0;
        seconds += entry.seconds();
        double value = sign * entry.value();
        boolean admitted = space.admits(entry.point());
        if (admitted && !Double.isNaN(value) && (best == null || value < sign * best.value())) {
            best = entry;
        }
        position(entry.point()).ifPresent(position -> {
            placed.add(new Result(entry.number(), position, cube.features(position), value, admitted));
            if (walker.isPresent()) {
                walker.get()
                        .observe(
                                placed.getLast(),
                                entry.attribute(Ledger.ORIGIN).equals(Ledger.SUGGESTED),
                                gradient(entry));
            } else if (admitted) {
                tried.add(key(position));
            }
        });
    }

    /** Along the cube's axes; empty unless the trial has one for today's parameters. */
    private double[] gradient(Entry entry) {
        String text = entry.attribute(Ledger.GRADIENT);
        if (text.isEmpty()
                || !List.copyOf(entry.point().values().keySet())
                        .equals(space.parameters().stream().map(Parameter::name).toList())) {
            return new double[0];
        }
        double[] gradient = Numbers.read(text);
        for (int axis = 0; axis < gradient.length; axis++) {
            gradient[axis] *= cube.domain(axis) instanceof Domain.Range range
                    ? sign
                            * range.slopeAt(entry.point()
                                    .real(space.parameters().get(axis).name()))
                    : 0;
        }
        return gradient;
    }

    /** Those that count against the budget. */
    int evaluations() {
        return evaluations;
    }

    double seconds() {
        return seconds;
    }

    Optional<Entry> best() {
        return Optional.ofNullable(best);
    }

    /** Whether the space admits the point, and has exactly its parameters there. */
    boolean couldSuggest(Point point) {
        if (inquiry.isPresent()) {
            return inquiry.get().prior.position(point).isPresent();
        }
        return space.admits(point)
                && cube.position(point)
                        .filter(position -> cube.point(position)
                                .values()
                                .keySet()
                                .equals(point.values().keySet()))
                        .isPresent();
    }

    /** It is made only once a study is long enough for it. */
    Optional<Polisher> polisher(int trials) {
        if (polisher == null && trials >= Polish.FEWEST_BEFORE) {
            polisher = Polisher.of(space, terms).orElse(null);
        }
        return Optional.ofNullable(polisher);
    }

    /** Whether a point of the space has a result, or is among those running. */
    boolean has(Point point, List<Entry> running) {
        double[] position = cube.position(point).orElseThrow();
        LongBuffer key = key(position);
        // A walk keeps no index of its many results.
        return !history(running).untried().test(position)
                || (walker.isPresent() && placed.stream().anyMatch(result -> key.equals(key(result.position()))));
    }

    History history(List<Entry> running) {
        List<double[]> pending = running.stream()
                .flatMap(entry -> position(entry.point()).stream())
                .toList();
        Set<LongBuffer> busy = pending.stream().map(this::key).collect(Collectors.toSet());
        return new History(placed, pending, position -> {
            LongBuffer key = key(position);
            return !tried.contains(key) && !busy.contains(key);
        });
    }

    private Optional<double[]> position(Point point) {
        return cube.position(point)
                .filter(position -> Arrays.stream(position).allMatch(unit -> Math.abs(unit - Cube.MIDDLE) <= FURTHEST));
    }

    private LongBuffer key(double[] position) {
        long[] key = new long[position.length];
        for (int axis = 0; axis < key.length; axis++) {
            key[axis] = cube.isReal(axis)
                    ? Math.round(position[axis] / RESOLUTION)
                    : Double.doubleToLongBits(position[axis]);
        }
        return LongBuffer.wrap(key);
    }
}
