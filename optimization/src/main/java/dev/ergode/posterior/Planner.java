package dev.ergode.posterior;

import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.posterior.Order.Stage;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what to evaluate next for a posterior. DLO searches for the mass, and a descent follows it to its peak. Rounds of
 * points then spread over it, until the surrogate foresees their values. Fresh draws check it; and if asked for, steps follow.
 */
public final class Planner {
    // In sds. Both are well below what a clean verdict needs.
    private static final double STABLE_CHECK = 0.03;
    private static final double STABLE_ANSWER = 0.07;

    private final Prior prior;
    private final Aim aim;
    private final long seed;
    private final Schedule schedule;
    private @Nullable Steps steps;
    private @Nullable Answer answer;
    private int answered;

    public Planner(Prior prior, Aim aim, long seed, int budget) {
        this.prior = prior;
        this.aim = aim;
        this.seed = seed;
        schedule = new Schedule(prior.dimension(), budget, aim.correction());
    }

    /** Points from the prior: from its middle to begin with, and from all of it before DLO looks for other modes. */
    public List<Order> design(Logbook book, int left) {
        double share = book.of(Stage.DESCENT).size() > 0 ? 1 : 0.5;
        return prior.design(schedule.designing(book, left), share, RandomStream.of(seed, -1L - book.size())).stream()
                .map(Order::searched)
                .toList();
    }

    /** The evaluations that DLO is to make next, if positive. */
    public int searching(Logbook book, int left) {
        return schedule.searching(book, left);
    }

    /**
     * What to evaluate when there is no design or search. There is nothing if the answer is stable, or results must come first.
     *
     * @param round above all the study's rounds
     * @param left the evaluations that the budget still allows
     */
    public List<Order> next(Logbook book, int round, int left, Team team) {
        RandomStream random = RandomStream.of(seed, round);
        boolean stepping = aim.correction() == Correction.STEPS;
        if (stepping && book.of(Stage.STEP).size() > 0) {
            return step(book, round, random, team);
        }
        boolean checked = book.lastRound().of(Stage.CHECK).size() > 0;
        if (book.hasPending() && (checked || schedule.room(left) <= schedule.reserve())) {
            return List.of();
        }
        if (schedule.room(left) <= 0 || (checked && isStable(book, team))) {
            return stepping ? step(book, round, random, team) : List.of();
        }
        List<Order> probes = wrapped(book, round, schedule.room(left));
        if (!probes.isEmpty()) {
            return probes;
        }
        int exploring = schedule.exploring(book, schedule.room(left));
        return exploring > 0
                ? new Expeditions(prior, book).next(round, exploring, random, team)
                : learn(book, round, schedule.room(left), random, team);
    }

    /** Once a descent has ended against a bound, the same point at the opposite bound. */
    private List<Order> wrapped(Logbook book, int round, int room) {
        return book.lastRound().of(Stage.DESCENT).size() == 0 || schedule.isDescending(book)
                ? List.of()
                : prior.wrapped(book.ranked().getFirst().position())
                        .limit(Math.max(0, room - schedule.reserve()))
                        .map(position -> new Order(position, Stage.SEARCH, round, Map.of()))
                        .toList();
    }

    /** There is none without a finite evaluation. */
    public Optional<Answer> answer(Logbook book, Team team) {
        if (book.ranked().isEmpty()) {
            return Optional.empty();
        }
        Optional<Answer> exact =
                aim.correction() == Correction.STEPS ? judge(book, team).ofSteps() : Optional.empty();
        return exact.or(() -> Optional.of(ofSurrogate(book, team)));
    }

    private Answer ofSurrogate(Logbook book, Team team) {
        if (answer == null || answered != book.evaluations().size()) {
            answer = judge(book, team).ofSurrogate();
            answered = book.evaluations().size();
        }
        return answer;
    }

    private Judge judge(Logbook book, Team team) {
        return new Judge(prior, book, aim.draws(), RandomStream.of(seed, Long.MAX_VALUE), team);
    }

    /** A higher budget asks for a better answer, unless it is meant for steps. */
    private boolean isStable(Logbook book, Team team) {
        boolean stepping = aim.correction() == Correction.STEPS;
        return (stepping || !aim.spendAll())
                && Audit.latest(prior, book)
                        .filter(audit -> stepping || audit.budget() >= schedule.budget())
                        .filter(audit ->
                                !audit.check().hasHeavyTail() && audit.errors().worst() <= STABLE_CHECK)
                        .isPresent()
                && (stepping || ofSurrogate(book, team).error() <= STABLE_ANSWER);
    }

    private List<Order> learn(Logbook book, int round, int room, RandomStream random, Team team) {
        boolean descending = room > schedule.reserve() && schedule.isDescending(book);
        int checking = descending ? 0 : schedule.checking(book, room, aim.spendAll());
        // Good forecasts show more than the points do.
        double reached = Descent.temperature(book.ranked());
        double temperature = descending ? reached : Math.min(reached, 3 * book.latestError(prior.dimension() / 2 + 3));
        FittedSurface surrogate = book.surrogate(prior, checking > 0 ? 1 : temperature, team);
        List<Order> orders;
        if (checking > 0
                && (checking == room || Schedule.hasPursued(book, prior.dimension()) || surrogate.floors.size() == 1)) {
            orders = Audit.order(
                    prior,
                    new Proposal(prior, surrogate, checking, random, team),
                    checking,
                    round,
                    schedule.budget(),
                    random);
        } else if (descending) {
            orders = new Descent(prior, surrogate, prior.medians())
                    .pick(schedule.descending(room), !book.hasPending(), random).stream()
                            .map(position -> new Order(position, Stage.DESCENT, round, Map.of()))
                            .toList();
        } else {
            List<double[]> picked = new Spread(prior, surrogate, schedule.isLate(book, room), random, team)
                    .pick(schedule.spreading(book, room), book.valueless());
            double[] forecasts = surrogate.energies(picked, Surface.BLIND_TRUST);
            orders = IntStream.range(0, picked.size())
                    .mapToObj(i ->
                            new Order(picked.get(i), Stage.SPREAD, round, Map.of()).with(Order.ENERGY, forecasts[i]))
                    .toList();
        }
        return Stream.concat(
                        Stream.of(orders.getFirst().with(Order.FIT, surrogate.emulator.saved())),
                        orders.stream().skip(1))
                .toList();
    }

    /** One for the shortest chain that awaits no result. */
    private List<Order> step(Logbook book, int round, RandomStream random, Team team) {
        List<Logbook> chains =
                IntStream.range(0, Aim.CHAINS).mapToObj(book::stepsOf).toList();
        Optional<Integer> idle = IntStream.range(0, Aim.CHAINS)
                .boxed()
                .filter(chain -> !chains.get(chain).hasPending())
                .min(Comparator.comparingInt(chain -> chains.get(chain).size()));
        if (idle.isEmpty()) {
            return List.of();
        }
        if (steps == null) {
            FittedSurface frozen =
                    book.where(line -> line.order().stage() != Stage.STEP).surrogate(prior, 1, team);
            steps = new Steps(prior, frozen, RandomStream.of(seed, Long.MIN_VALUE), team);
        }
        List<Evaluation> states = book.chain(idle.get());
        Steps.Move move = states.isEmpty() ? steps.first(random) : steps.next(states.getLast(), random);
        return List.of(new Order(move.position(), Stage.STEP, round, Map.of())
                .with(Order.CHAIN, idle.get())
                .with(Order.CEILING, move.ceiling()));
    }
}
