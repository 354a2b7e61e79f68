package dev.ergode.posterior;

import static dev.ergode.posterior.Findings.BAD_ERROR;
import static dev.ergode.posterior.Findings.BAD_SIZE;
import static dev.ergode.posterior.Findings.GOOD_ERROR;

import dev.ergode.diagnostics.Estimate;
import dev.ergode.diagnostics.Estimator;
import dev.ergode.flow.Flow;
import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Basis;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes the best draws that a study's evaluations allow, and says what those evaluations show of their errors. */
final class Judge {
    private static final double BOWL_SHARE = 0.8;
    // In bulks. Anything higher is a plateau.
    private static final double HIGHEST_LEAD = 20;
    private static final int EDGE_DRAWS = 2000;
    private static final double SETTLED_MOVES = 20;
    private static final int SHORTEST_CHAIN = 10;

    private final Prior prior;
    private final Logbook book;
    private final int draws;
    private final RandomStream random;
    private final Team team;
    private final Optional<Audit> audit;
    private final int evaluations;
    private final Findings findings = new Findings();

    /** The study must have a finite evaluation. */
    Judge(Prior prior, Logbook book, int draws, RandomStream random, Team team) {
        this.prior = prior;
        this.book = book;
        this.draws = Aim.CHAINS * draws;
        this.random = random;
        this.team = team;
        audit = Audit.latest(prior, book);
        evaluations = book.evaluations().size();
    }

    /** The surrogate's draws, unless the check's importance sample is the more accurate. */
    Answer ofSurrogate() {
        FittedSurface surrogate = book.surrogate(prior, 1, team);
        noteFailures(surrogate);
        Survey survey = survey(surrogate);
        if (audit.isEmpty()) {
            findings.noteUnchecked();
            return drawn(survey, Errors.unknown(prior.dimension()), "The draws are those of an unchecked surrogate.");
        }
        Check check = audit.get().check();
        Errors shift = Errors.between(survey.moments(), audit.get().moments());
        Errors errors = audit.get().errors().atLeast(shift).atLeast(survey.error);
        if (!check.hasHeavyTail()
                && check.effectiveSize() >= BAD_SIZE
                && errors.worst() * Math.sqrt(check.effectiveSize()) > 3) {
            return weighed(check);
        }
        if (shift.worst() > BAD_ERROR && audit.get().errors().worst() <= GOOD_ERROR) {
            // The refit has found mass far from all the checked points, which is more often its fancy than not.
            surrogate = book.where(line -> line.order().round() < audit.get().round())
                    .surrogate(prior, 1, team);
            survey = survey(surrogate);
        }
        findings.noteErrors(prior, errors);
        findings.noteWeights(check);
        List<double[]> some = survey.draw(EDGE_DRAWS, random);
        double edge = surrogate.edge(some);
        findings.noteEdge(edge);
        if (!Schedule.hasPursued(book, prior.dimension()) && hasLead(surrogate, some)) {
            findings.noteOtherMode();
        }
        return drawn(
                survey,
                errors.atLeast(edge),
                "The draws are those of a surrogate, which " + check.size()
                        + " fresh evaluations checked and corrected."
                        + " The ESS is what its estimated errors are worth, and at most the number of evaluations.");
    }

    /** There is none until each chain has some length. Its first tenth is left out. */
    Optional<Answer> ofSteps() {
        List<List<Evaluation>> whole =
                IntStream.range(0, Aim.CHAINS).mapToObj(book::chain).toList();
        int shortest = whole.stream().mapToInt(List::size).min().orElseThrow();
        if (shortest < SHORTEST_CHAIN) {
            return Optional.empty();
        }
        int length = shortest - shortest / 10;
        List<List<Evaluation>> chains = whole.stream()
                .map(chain -> chain.subList(chain.size() - length, chain.size()))
                .toList();
        Estimator estimator = new Estimator(Aim.CHAINS, length);
        List<Estimate> estimates = IntStream.range(0, prior.dimension())
                .mapToObj(axis -> estimator.estimate(
                        "",
                        "",
                        chains.stream()
                                .map(chain -> chain.stream()
                                        .mapToDouble(state -> state.position()[axis])
                                        .toArray())
                                .toArray(double[][]::new)))
                .toList();
        double size = estimates.stream().mapToDouble(Estimate::ess).min().orElseThrow();
        double rhat = estimates.stream().mapToDouble(Estimate::rhat).max().orElseThrow();
        findings.noteSize(size);
        findings.noteRhat(rhat);
        Logbook steps = book.of(Order.Stage.STEP);
        findings.noteFailures(
                steps.evaluations().stream().filter(Evaluation::hasFailed).count());
        long accepted = whole.stream()
                .mapToLong(chain -> chain.stream().distinct().count())
                .sum();
        return Optional.of(new Answer(
                chains,
                findings.all(),
                List.of(),
                basis("The draws are true evaluations: " + steps.size() + " delayed-acceptance steps, of which "
                        + Findings.percent((double) accepted / steps.size()) + " were accepted."),
                1 / Math.sqrt(size)));
    }

    private Survey survey(FittedSurface surrogate) {
        return new Survey(new Tempered(prior, surrogate, 1, Proposal.TRUST), draws, SETTLED_MOVES, random, team);
    }

    private Answer drawn(Survey survey, Errors errors, String account) {
        List<double[]> positions = survey.draw(draws, random);
        double[] energies = survey.target.energies(positions);
        return new Answer(
                Answer.dealt(IntStream.range(0, draws)
                        .mapToObj(i -> new Evaluation(positions.get(i), energies[i]))
                        .toList()),
                findings.all(),
                IntStream.range(0, prior.dimension())
                        .mapToObj(axis -> Math.clamp(Math.pow(errors.of(axis), -2), 1, evaluations))
                        .toList(),
                basis(account),
                errors.worst());
    }

    private Answer weighed(Check check) {
        findings.noteSize(check.effectiveSize());
        return new Answer(
                Answer.dealt(check.resample(draws, random)),
                findings.all(),
                Collections.nCopies(prior.dimension(), check.effectiveSize()),
                basis("The surrogate failed its check, so the draws repeat " + check.size()
                        + " true evaluations, in proportion to their importance weights."),
                1 / Math.sqrt(check.effectiveSize()));
    }

    /** Where the draws cannot be trusted, nor can the error of the evidence, so there is none. */
    private Basis basis(String account) {
        Estimated evidence = audit.filter(each -> !each.check().hasHeavyTail() && findings.allowTrust())
                .map(Audit::logEvidence)
                .orElse(new Estimated(Double.NaN, Double.NaN));
        double shape =
                audit.map(each -> each.check().shape()).filter(Double::isFinite).orElse(Double.NaN);
        return new Basis(evaluations, account, evidence.value(), evidence.error(), shape);
    }

    /** A remote point far below the bowl of the draws may be on the way down to another mode. */
    private boolean hasLead(FittedSurface surrogate, List<double[]> draws) {
        Flow normal = Flow.fitter().layers(0).fit(draws.toArray(new double[0][]));
        Logbook search = book.of(Order.Stage.SEARCH);
        boolean searched = search.size() >= Schedule.leastSearch(prior.dimension());
        double bulk = Training.bulk(prior.dimension());
        return (searched ? surrogate.unsettledFloors() : search.ranked())
                .stream().anyMatch(lead -> {
                    double[] z = normal.toLatent(lead.position());
                    double bowl = Kernels.best().dot(z, z) / 2;
                    return lead.energy() - surrogate.training.lowest
                            < Math.min(BOWL_SHARE * bowl - bulk, HIGHEST_LEAD * bulk);
                });
    }

    private void noteFailures(FittedSurface surrogate) {
        List<double[]> failed = Evaluation.positions(
                book.evaluations().stream().filter(Evaluation::hasFailed).toList());
        findings.noteFailures(Arrays.stream(surrogate.energies(failed, Proposal.TRUST))
                .filter(energy -> energy - surrogate.training.lowest < Training.bulk(prior.dimension()) / 2)
                .count());
    }
}
