package dev.ergode.study;

import dev.ergode.journal.Entry;
import dev.ergode.model.InputException;
import dev.ergode.posterior.Aim;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import dev.ergode.space.SpaceFile;
import dev.ergode.store.Json;
import dev.ergode.store.RunFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A search for the best point of a space: {@link #ask} for a point, evaluate it, and {@link #tell} the value.
 *
 * {@snippet :
 * Trial best = Study.minimize(Space.box(2, -5, 5)).budget(40).run(point -> simulate(point));
 * }
 *
 * <p>Any thread may use a study, and any number of processes may share one that has a folder. There, each change is on
 * disk before its method returns, or with the methods anneal and mala within 100 ms; if it cannot be written, the method throws {@link java.io.UncheckedIOException}.
 */
public final class Study implements AutoCloseable {
    static final Duration FOREVER = Duration.ofDays(1_000_000);

    private final Store store;

    /** A trial, and what its value would be without the noise. */
    public record Estimate(Trial trial, double value) {}

    Study(Store store) {
        this.store = store;
    }

    public static Plan minimize(Space space) {
        return new Plan(space, false);
    }

    public static Plan maximize(Space space) {
        return new Plan(space, true);
    }

    /** The study in a folder. Reading it takes no lock and writes nothing. */
    public static Study open(Path folder) {
        return new Study(FolderStore.open(folder));
    }

    public static boolean isIn(Path folder) {
        return FolderStore.holdsStudy(folder);
    }

    /** The next trial to evaluate. There is none if the budget is spent or every point has been tried. */
    public Optional<Trial> ask() {
        return ask(FOREVER);
    }

    /** The same, but a trial that was asked for at least this long ago, and has no result, is first handed out again. */
    public Optional<Trial> ask(Duration patience) {
        return exclusively(desk -> desk.ask(Desk.CALLER, patience));
    }

    /** Up to this many trials, to evaluate at once. Each is chosen with the others in mind. */
    public List<Trial> ask(int count) {
        List<Trial> trials = new ArrayList<>();
        while (trials.size() < count && ask().map(trials::add).isPresent()) {}
        return trials;
    }

    /**
     * Records a value; NaN or an infinity is a failure. Telling the same again changes nothing. One more value for each
     * time that a trial was handed out again, or for a retracted one, becomes a new trial, which is returned.
     */
    public Trial tell(int trial, double value) {
        return exclusively(desk -> {
            InputException.require(
                    !Double.isFinite(value) || !desk.ledger().terms().gradients(),
                    "this study needs a gradient with each value");
            return desk.tell(trial, Outcome.of(value));
        });
    }

    /** The same with the gradient, which has a place for each of the point's values. */
    public Trial tell(int trial, double value, double[] gradient) {
        return exclusively(desk -> {
            int size = desk.ledger().entry(trial).point().values().size();
            InputException.require(gradient.length == size, "the gradient needs " + size + " values");
            return desk.tell(trial, Outcome.of(value, gradient));
        });
    }

    /** Records that the point cannot be evaluated. The search learns to keep away from it. */
    public Trial fail(int trial, String cause) {
        return exclusively(desk -> desk.tell(trial, Outcome.failure(cause)));
    }

    /** Makes the search, the budget and {@link #best} forget a trial. The journal keeps it. */
    public void retract(int trial, String reason) {
        change(desk -> desk.retract(desk.ledger().entry(trial), reason));
    }

    /**
     * Imports results, which may lie outside the bounds, and returns how many were new. They inform the search and take
     * nothing from the budget. If any is refused, none is added.
     */
    public int add(List<Observation> observations) {
        return exclusively(desk -> new Intake(desk).add(observations));
    }

    /** Has the point handed out before any that the search suggests, unless that would be a needless repeat. */
    public void enqueue(Point point) {
        change(desk -> new Intake(desk).enqueue(point));
    }

    /** Changes the space from now on. Earlier trials stay, and inform the search if they have a place in the new one. */
    public void amend(Space space) {
        change(desk -> {
            desk.ledger().terms().requireSuitable(space);
            desk.note(Ledger.SPACE, SpaceFile.toJson(space));
            desk.note(Ledger.STATUS, Status.RUNNING.toString());
        });
    }

    /** The evaluations to spend in all, those so far included. */
    public void setBudget(int evaluations) {
        Plan.requireBudget(evaluations);
        change(desk -> {
            Terms terms = desk.ledger().terms();
            if (terms.search().budget() != evaluations) {
                desk.note(Ledger.TERMS, terms.withBudget(evaluations).toJson());
            }
        });
    }

    /** Changes what a study of a posterior is to give. */
    public void setAim(Aim aim) {
        change(desk -> {
            Terms terms = desk.ledger().terms();
            if (!terms.aim().orElseThrow(Study::noPosterior).equals(aim)) {
                desk.note(Ledger.TERMS, terms.withAim(aim).toJson());
            }
        });
    }

    /** The threads for this process's own work on a posterior or a long search; by default, one for each core. */
    public synchronized void useThreads(int count) {
        Sampler.requireThreads(count);
        store.read().threads = count;
    }

    /**
     * Draws from the posterior of a study that an {@link Inference} started, as far as it is known by now. They are written
     * to the study's folder, where {@link Fit#open} finds them until the study changes.
     *
     * @throws dev.ergode.model.SamplingException if no evaluation has found a density above zero
     */
    public Fit posterior() {
        return exclusively(desk -> {
            Ledger ledger = desk.ledger();
            Inquiry inquiry = ledger.results().inquiry.orElseThrow(Study::noPosterior);
            if (hasDraws()) {
                store.flushManifest();
                try {
                    return Fit.open(store.folder().orElseThrow(), ledger.threads);
                } catch (InputException _) {
                    // A file of draws is damaged, and the journal can give them again.
                }
            }
            return new Publisher(desk, inquiry).publish();
        });
    }

    /** Whether its folder holds the draws of its posterior as that is known by now. */
    public synchronized boolean hasDraws() {
        return store.read().posterior().isPresent()
                && store.folder()
                        .filter(folder -> IntStream.range(0, Aim.CHAINS)
                                .allMatch(chain -> Files.exists(RunFolder.chainFile(folder, chain))))
                        .isPresent();
    }

    private static InputException noPosterior() {
        return new InputException("this study seeks an optimum. For a posterior, start an inference from its results");
    }

    /** Spends the rest of the budget on a function or a program. */
    public Runner runner() {
        return new Runner(this);
    }

    /** The best value seen, among the points that today's space admits. */
    public synchronized Optional<Trial> best() {
        Ledger ledger = store.read();
        return ledger.results().best().map(ledger::trial);
    }

    /** The complete trials that today's space admits, from the best on. */
    public synchronized List<Trial> ranking() {
        return standings().ranking();
    }

    /** In a noisy study, the trial that a surrogate takes for the best. The best value seen is then mostly luck. */
    public synchronized Optional<Estimate> bestEstimated() {
        return standings().bestEstimated();
    }

    /** For each parameter, the share of a surrogate's variance that it has a part in. There are none until a few values differ. */
    public synchronized Map<String, Double> importance() {
        return standings().importance();
    }

    /** When each trial was last handed out, in seconds since 1970, by its number. Those that Optuna ran have no entry. */
    public synchronized Map<Integer, Double> startSeconds() {
        return store.read().replay.trials().stream()
                .filter(entry -> entry.started() > 0)
                .collect(Collectors.toMap(Entry::number, entry -> entry.started() / 1e3));
    }

    /** In words, why there is no {@link #best} trial. */
    public synchronized String whyNoBest() {
        return standings().whyNoBest();
    }

    /** All trials, by number. */
    public synchronized List<Trial> trials() {
        return standings().trials();
    }

    /** The finished trials that count against the budget. */
    public synchronized int evaluations() {
        return store.read().results().evaluations();
    }

    public synchronized Space space() {
        return store.read().results().space;
    }

    public synchronized Terms terms() {
        return store.read().terms();
    }

    public synchronized Status status() {
        return store.read().status();
    }

    /** The {@linkplain Evaluator#description description} of the last run's evaluator, with its {@code workers}. */
    public synchronized Optional<Json> evaluator() {
        return store.read().replay.attribute(Ledger.EVALUATOR);
    }

    public Optional<Path> folder() {
        return store.folder();
    }

    /** Brings {@code run.json} up to date. No result depends on it, and the study may still be used. */
    @Override
    public synchronized void close() {
        store.flush();
    }

    private Standings standings() {
        return new Standings(store.read());
    }

    synchronized <T> T exclusively(Function<Desk, T> action) {
        return store.exclusively(() -> action.apply(new Desk(store, store.read())));
    }

    void change(Consumer<Desk> action) {
        exclusively(desk -> {
            action.accept(desk);
            return desk;
        });
    }
}
