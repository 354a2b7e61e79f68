package dev.ergode.study;

import dev.ergode.model.InputException;
import dev.ergode.posterior.Aim;
import dev.ergode.posterior.Correction;
import dev.ergode.sampling.Fit;
import dev.ergode.space.Space;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A posterior that has yet to be found, from a likelihood that is expensive and has no gradient. The space is the prior.
 * Each setter returns a new inference.
 *
 * {@snippet :
 * Fit fit = Inference.of(space).budget(500).run(point -> negativeLogLikelihood(point));
 * }
 */
public final class Inference {
    private final Plan plan;
    private final Aim aim;
    private final List<Observation> earlier;

    private Inference(Plan plan, Aim aim, List<Observation> earlier) {
        this.plan = plan;
        this.aim = aim;
        this.earlier = earlier;
    }

    /** For a function that gives the negative log likelihood, and infinity where the density is zero. */
    public static Inference of(Space space) {
        return new Inference(Study.minimize(space), Aim.USUAL, List.of());
    }

    /** For a function that gives the log likelihood itself, and minus infinity where the density is zero. */
    public static Inference ofLogLikelihood(Space space) {
        return new Inference(Study.maximize(space), Aim.USUAL, List.of());
    }

    /** The most evaluations to spend. */
    public Inference budget(int evaluations) {
        return new Inference(plan.budget(evaluations), aim, earlier);
    }

    public Inference seed(long value) {
        return new Inference(plan.seed(value), aim, earlier);
    }

    /** How many evaluations {@link #run} keeps going at once. */
    public Inference workers(int count) {
        return new Inference(plan.workers(count), aim, earlier);
    }

    /** Keeps the study and the draws in a folder, and not only in memory. */
    public Inference output(Path folder) {
        return new Inference(plan.output(folder), aim, earlier);
    }

    public Inference correction(Correction value) {
        return aim(aim.correction(value));
    }

    /** Whether to spend the whole budget, even once the answer is stable. */
    public Inference spendAll(boolean value) {
        return aim(aim.spendAll(value));
    }

    /** For each of the four chains. Steps give as many as the budget allows. */
    public Inference draws(int count) {
        return aim(aim.draws(count));
    }

    /** All three of those at once. */
    public Inference aim(Aim value) {
        return new Inference(plan, value, earlier);
    }

    /** Starts from values of the same function, which take nothing from the budget. */
    public Inference from(List<Observation> observations) {
        return new Inference(
                plan,
                aim,
                Stream.concat(earlier.stream(), observations.stream()).toList());
    }

    /** The same with the results of an earlier study, in its folder. */
    public Inference from(Path study) {
        Observations.Journalled earlierStudy = Observations.readJournal(study, plan.space);
        // Values with the wrong sign would give a wrong posterior.
        InputException.require(
                earlierStudy.maximized() == plan.maximize,
                study
                        + (plan.maximize
                                ? " minimised its values, and this run takes log likelihoods"
                                : " maximised its values, and this run takes negative log likelihoods")
                        + "; use the same function for both, and --maximize for both or neither");
        return from(earlierStudy.observations());
    }

    /** Starts the study, to drive by ask and tell or by its runner. {@link Study#posterior} then gives the draws. */
    public Study start() {
        return start(_ -> {});
    }

    /** As {@link Plan#start(Consumer)}. */
    public Study start(Consumer<Study> preparation) {
        return plan.aim(aim).start(study -> {
            study.add(earlier);
            preparation.accept(study);
        });
    }

    /**
     * Starts the study, runs it, and draws.
     *
     * @throws dev.ergode.model.SamplingException if no evaluation found a density above zero
     */
    public Fit run(Objective objective) {
        return runOn(Evaluator.of(objective));
    }

    public Fit runOn(Evaluator evaluator) {
        try (Study study = start()) {
            study.runner().workers(plan.workers).runOn(evaluator);
            return study.posterior();
        }
    }
}
