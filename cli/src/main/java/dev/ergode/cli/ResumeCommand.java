package dev.ergode.cli;

import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.model.Words;
import dev.ergode.polytope.Body;
import dev.ergode.posterior.Aim;
import dev.ergode.posterior.Correction;
import dev.ergode.program.Program;
import dev.ergode.regression.OnlineRegression;
import dev.ergode.regression.Regression;
import dev.ergode.regression.ShardedPosterior;
import dev.ergode.regression.ShardedRegression;
import dev.ergode.sampling.Sampler;
import dev.ergode.stan.StanData;
import dev.ergode.stan.StoredModel;
import dev.ergode.store.Json;
import dev.ergode.study.Study;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;

final class ResumeCommand implements Command {
    private static final Option DATA = Arguments.option(
            "data", "FILE", "Where the run's table or data is, if it has moved. Online: more rows, or -.");

    private static final List<Option> FOR_DRAWS = List.of(RunOptions.UNTIL_ESS, DATA);
    private static final List<Option> FOR_ONLINE = List.of(OnlineOptions.EVERY, RegressCommand.DROP_INCOMPLETE);
    private static final List<Option> FOR_POSTERIORS = List.of(InferCommand.CORRECTION, InferCommand.SPEND_ALL);
    private static final List<Option> FOR_STUDIES = Stream.concat(
                    Stream.of(StudyOptions.BUDGET), ProgramOptions.OPTIONS.stream())
            .toList();

    @Override
    public Usage usage() {
        return new Usage(
                "resume",
                List.of("DIR"),
                "[-- COMMAND...]",
                "Continue a run to its own goal, or to a higher one.",
                "runs/breast_cancer-1 --until-ess 10000");
    }

    @Override
    public List<Option> options() {
        List<Option> options = new ArrayList<>(FOR_DRAWS);
        options.addFirst(RunOptions.DRAWS);
        options.addAll(FOR_STUDIES);
        options.addAll(FOR_POSTERIORS);
        options.addAll(FOR_ONLINE);
        options.addAll(List.of(RunOptions.TIME_LIMIT, FitPrinter.ALL));
        return options;
    }

    @Override
    public int run(Arguments arguments, Console console) {
        Path folder = arguments.operand(0);
        boolean study = Study.isIn(folder);
        if (!study && OnlineRegression.isIn(folder)) {
            return resumeOnline(folder, arguments, console);
        }
        arguments.refuse(FOR_ONLINE, "is for an online run");
        return study ? resumeStudy(folder, arguments, console) : resumeDraws(folder, arguments, console);
    }

    private static int resumeOnline(Path folder, Arguments arguments, Console console) {
        for (List<Option> others :
                List.of(List.of(RunOptions.DRAWS, RunOptions.UNTIL_ESS), FOR_STUDIES, FOR_POSTERIORS)) {
            arguments.refuse(others, "is not for an online run, which goes on to the end of its rows");
        }
        InputException.require(arguments.program().isEmpty(), folder + " holds an online run, and runs no command");
        return OnlineOptions.resume(folder, arguments.path(DATA), arguments, console);
    }

    private static int resumeDraws(Path folder, Arguments arguments, Console console) {
        Sampler sampler = RunOptions.configure(Sampler.nuts(), arguments, console);
        Potential model = model(folder, arguments, console.cluster());
        arguments.refuse(FOR_STUDIES, "is for a study, and " + folder + " holds draws");
        arguments.refuse(FOR_POSTERIORS, "is for a run of infer");
        InputException.require(arguments.program().isEmpty(), folder + " holds draws, and runs no command");
        model.notes().forEach(console::warn);
        // A sharded run's chains stay here, and only its gradients travel.
        Console place = model instanceof ShardedPosterior ? console.withoutCluster() : console;
        return RunOptions.run(sampler, arguments, place, ready -> ready.resume(folder, model));
    }

    private static Potential model(Path folder, Arguments arguments, Cluster cluster) {
        if (ShardedRegression.isIn(folder)) {
            ShardedRegression stored = ShardedRegression.reopen(folder);
            return cluster.shard(stored, arguments.text(DATA).orElse(stored.source()));
        }
        if (Body.isIn(folder)) {
            arguments.refuse(List.of(DATA), "is not needed: the run holds its polytope");
            return Body.reopen(folder).uniform();
        }
        Optional<Path> moved = arguments.path(DATA);
        return StoredModel.isIn(folder)
                ? moved.map(data -> StoredModel.reopen(folder, StanData.read(data)))
                        .orElseGet(() -> StoredModel.reopen(folder))
                : moved.map(data -> Regression.reopen(folder, data)).orElseGet(() -> Regression.reopen(folder));
    }

    private static int resumeStudy(Path folder, Arguments arguments, Console console) {
        arguments.refuse(FOR_DRAWS, "is for draws, and " + folder + " holds a study");
        try (Study study = Study.open(folder)) {
            Optional<Aim> aim = study.terms().aim().map(earlier -> InferCommand.aim(earlier, arguments));
            if (aim.isEmpty()) {
                arguments.refuse(List.of(RunOptions.DRAWS), "is for draws, and " + folder + " holds a study");
                arguments.refuse(FOR_POSTERIORS, "is for a run of infer; start one with --import " + folder);
            }
            Optional<Json> last = study.evaluator();
            Optional<Program> stored = last.flatMap(Program::fromJson);
            Program program;
            if (arguments.program().isEmpty()) {
                program =
                        stored.orElseThrow(() -> new InputException(folder + " has run no program; give one after --"));
            } else {
                Duration timeout = stored.map(Program::timeout).orElse(Duration.ZERO);
                boolean isolated = stored.map(Program::isolated).orElse(false);
                program = new Program(arguments.program(), Path.of(""), false, isolated, timeout);
            }
            int workers = last.map(json -> json.get("workers").integer()).orElse(1);
            ProgramOptions running = ProgramOptions.of(program, workers, arguments, console);
            running.program().check(study.space()).forEach(console::warn);
            InputException.require(
                    aim.equals(study.terms().aim())
                            || aim.orElseThrow().correction() != Correction.STEPS
                            || arguments
                                            .integer(StudyOptions.BUDGET)
                                            .orElse(study.terms().search().budget())
                                    > study.evaluations(),
                    "the budget is spent, and each step takes an evaluation; give a higher --budget");
            arguments.integer(StudyOptions.BUDGET).ifPresent(study::setBudget);
            aim.ifPresent(study::setAim);
            InputException.require(
                    study.terms().search().budget() > 0, "the study has no budget; give one with --budget N");
            if (!console.quiet()) {
                console.err()
                        .println(Words.printable(
                                "running " + String.join(" ", program.command()) + " in " + program.directory()));
            }
            return running.run(study, arguments.has(FitPrinter.ALL));
        }
    }
}
