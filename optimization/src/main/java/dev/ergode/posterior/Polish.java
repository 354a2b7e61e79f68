package dev.ergode.posterior;

import dev.ergode.model.InputException;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.numerics.Team;
import dev.ergode.posterior.Order.Stage;
import dev.ergode.space.Parameter;
import dev.ergode.space.Space;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Lends the {@link Descent} to a long search for an optimum, whose own surrogates cannot follow a thin curved valley. */
public record Polish(Prior prior, long seed) {
    /** No shorter study suits it. */
    public static final int FEWEST_BEFORE = 150;

    // Evaluations for each dimension: before the first descent, between two, after the last, and to learn from.
    private static final int FIRST = 15;
    private static final int PAUSE = 10;
    private static final int LAST = 200;
    private static final int TAUGHT = 30;
    private static final int GREEDY_PERIOD = 4;
    // A gain is nothing below this share of the range of the early values.
    private static final double SETTLED = 1e-8;

    /** There is none unless the space is a box of a few real parameters. */
    public static Optional<Polish> of(Space space, long seed) {
        List<Parameter> bare = space.parameters().stream()
                .map(parameter -> new Parameter(parameter.name(), parameter.domain(), parameter.conditions()))
                .toList();
        try {
            return space.constraints().isEmpty()
                    ? Optional.of(new Polish(new Prior(new Space(bare, List.of())), seed))
                    : Optional.empty();
        } catch (InputException _) {
            return Optional.empty();
        }
    }

    /** Whether {@link #next} is worth asking in a study of this many trials. */
    public boolean suits(int trials) {
        return trials >= Math.max(FEWEST_BEFORE, FIRST * prior.dimension())
                && trials <= FEWEST_BEFORE + LAST * prior.dimension();
    }

    /** There is none when it is DLO's turn. */
    public Optional<Order> next(Logbook book, int trial, Team team) {
        int d = prior.dimension();
        List<Evaluation> ranked = book.ranked();
        if (ranked.size() < FIRST * d / 2
                || ranked.get(d).energy() == ranked.getFirst().energy()) {
            return Optional.empty();
        }
        double[] early = book.evaluations().stream()
                .filter(Evaluation::isFinite)
                .limit(2L * d + 2)
                .mapToDouble(Evaluation::energy)
                .toArray();
        double nothing =
                SETTLED * (Statistics.quantile(early, 0.25) - ranked.getFirst().energy());
        if (!isDue(book, nothing)) {
            return Optional.empty();
        }
        // Its units are those of a log density, in which the lowest few points differ by a few.
        double lowest = ranked.getFirst().energy();
        double unit = (ranked.get(d).energy() - lowest) / (d / 2.0 + 2);
        List<Evaluation> taught = Stream.concat(
                        ranked.stream().limit((long) TAUGHT * d),
                        book.evaluations().reversed().stream()
                                .filter(Evaluation::hasFailed)
                                .limit((long) TAUGHT * d))
                .map(point -> new Evaluation(point.position(), (point.energy() - lowest) / unit))
                .toList();
        FittedSurface surrogate =
                new FittedSurface(prior, taught, book.latest(Order.FIT).orElse(new double[0]), 1, team);
        double[] position = new Descent(prior, surrogate, prior.medians())
                .pick(1, trial % GREEDY_PERIOD == 0, RandomStream.of(seed, trial))
                .getFirst();
        return Optional.of(
                new Order(position, Stage.DESCENT, trial, Map.of()).with(Order.FIT, surrogate.emulator.saved()));
    }

    /** A descent goes on while it gains. The next begins once DLO has had its turn, and has gained too. */
    private boolean isDue(Logbook book, double nothing) {
        List<Logbook.Line> latest = book.lines().reversed();
        int descended = (int) latest.stream()
                .takeWhile(line -> line.order().stage() == Stage.DESCENT)
                .count();
        int searched = (int) latest.stream()
                .takeWhile(line -> line.order().stage() != Stage.DESCENT)
                .count();
        int window = 4 * prior.dimension() + 6;
        return descended > 0
                ? descended < window || book.gainSince(book.size() - window) > nothing
                : searched >= PAUSE * prior.dimension() && book.gainSince(book.size() - searched) > nothing;
    }
}
