package dev.ergode.study;

import dev.ergode.model.InputException;
import dev.ergode.posterior.Aim;
import dev.ergode.search.Acquisition;
import dev.ergode.search.Model;
import dev.ergode.search.Optimizer;
import dev.ergode.search.Part;
import dev.ergode.search.Settings;
import dev.ergode.space.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A study that has yet to start. A plan is immutable: each setter returns a new one. */
public final class Plan implements Cloneable {
    private static final int LARGEST_BUDGET = 10_000_000;

    final Space space;
    final boolean maximize;
    int workers = 1;
    private @Nullable Long seed;
    private Optimizer method = Optimizer.DLO;
    private boolean gradients;
    private double temperature;
    private int budget;
    private boolean noisy;
    private boolean plain;
    private Model model = Model.AUTO;
    private Acquisition acquisition = Acquisition.AUTO;
    private Set<Part> without = Set.of();
    private @Nullable Path output;
    private Optional<Aim> aim = Optional.empty();

    Plan(Space space, boolean maximize) {
        this.space = space;
        this.maximize = maximize;
    }

    /** Without a seed each study makes one up, which its {@link Study#terms} tell. */
    public Plan seed(long value) {
        return with(plan -> plan.seed = value);
    }

    public Plan method(Optimizer value) {
        return with(plan -> plan.method = value);
    }

    /** Whether each value will be told with its gradient. */
    public Plan gradients(boolean value) {
        return with(plan -> plan.gradients = value);
    }

    /** Keeps MALA at this temperature, in the objective's units. Otherwise it cools over the budget. */
    public Plan temperature(double value) {
        InputException.require(value > 0 && Double.isFinite(value), "the temperature must be a positive number");
        return with(plan -> plan.temperature = value);
    }

    /** The evaluations to spend, failures included. Ask and tell need none, but search better with one. */
    public Plan budget(int evaluations) {
        requireBudget(evaluations);
        return with(plan -> plan.budget = evaluations);
    }

    /** Whether a point gives another value each time. Only then may a point be repeated. */
    public Plan noisy(boolean value) {
        return with(plan -> plan.noisy = value);
    }

    /** Whether to run the published loop, with nothing borrowed from other optimizers. */
    public Plan plain(boolean value) {
        return with(plan -> plan.plain = value);
    }

    public Plan surrogate(Model value) {
        return with(plan -> plan.model = value);
    }

    public Plan acquisition(Acquisition value) {
        return with(plan -> plan.acquisition = value);
    }

    /** Leaves parts of DLO out, to see what they are worth. */
    public Plan without(Part... parts) {
        return with(plan -> plan.without = Set.copyOf(List.of(parts)));
    }

    /** Keeps the study in a folder, and not only in memory. */
    public Plan output(Path folder) {
        return with(plan -> plan.output = folder);
    }

    /** How many evaluations {@link #run} keeps going at once. */
    public Plan workers(int count) {
        Runner.requireWorkers(count);
        return with(plan -> plan.workers = count);
    }

    Plan aim(Aim value) {
        return with(plan -> plan.aim = Optional.of(value));
    }

    /** Starts the study. Its folder, if it has one, must be absent or empty. */
    public Study start() {
        return start(_ -> {});
    }

    /** The same, with what the action adds to the study. A folder gets all of that or, after a crash, no study. */
    public Study start(Consumer<Study> preparation) {
        if (output == null) {
            Study study = new Study(new MemoryStore(terms(), space));
            preparation.accept(study);
            return study;
        }
        List<Map<String, Object>> opening = new ArrayList<>();
        preparation.accept(new Study(new MemoryStore(terms(), space, opening::addAll)));
        return new Study(FolderStore.create(output, opening, false));
    }

    /**
     * Starts the study, or opens the one that its folder holds; many processes may do so at once. That one must have
     * this plan's space and settings, though a budget given here replaces its own.
     */
    public Study join() {
        if (output == null) {
            return start();
        }
        Study study = new Study(FolderStore.create(output, Ledger.opening(terms(), space), true));
        Settings theirs = study.terms().search();
        InputException.require(
                study.space().equals(space),
                output + " holds a study with another space. Amend that study, or choose another folder");
        InputException.require(
                study.terms()
                        .equals(new Terms(
                                method,
                                maximize,
                                gradients,
                                temperature,
                                settings(seed == null ? theirs.seed() : seed).withBudget(theirs.budget()),
                                aim)),
                output + " holds a study with other settings: " + study.terms().toJson());
        if (budget > 0) {
            study.setBudget(budget);
        }
        return study;
    }

    /**
     * Starts the study, spends its budget, and returns its {@linkplain Study#best best} trial.
     *
     * @throws IllegalStateException if no evaluation succeeded
     */
    public Trial run(Objective objective) {
        return runOn(Evaluator.of(objective));
    }

    public Trial run(GradientObjective objective) {
        return gradients(true).runOn(Evaluator.of(objective));
    }

    private Trial runOn(Evaluator evaluator) {
        InputException.require(budget > 0, Runner.NO_BUDGET);
        try (Study study = start()) {
            study.runner().workers(workers).runOn(evaluator);
            return study.best().orElseThrow(() -> new IllegalStateException(study.whyNoBest()));
        }
    }

    static void requireBudget(int evaluations) {
        InputException.require(
                evaluations >= 1 && evaluations <= LARGEST_BUDGET,
                "the budget must be from 1 to " + LARGEST_BUDGET + ", not " + evaluations);
    }

    private Terms terms() {
        Terms terms = new Terms(
                method,
                maximize,
                gradients,
                temperature,
                settings(seed == null ? ThreadLocalRandom.current().nextInt(1_000_000_000) : seed),
                aim);
        terms.requireSuitable(space);
        return terms;
    }

    private Settings settings(long chosenSeed) {
        return new Settings(chosenSeed, budget, noisy, plain, model, acquisition, without);
    }

    private Plan with(Consumer<Plan> change) {
        try {
            Plan changed = (Plan) clone();
            change.accept(changed);
            return changed;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
