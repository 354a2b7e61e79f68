package dev.ergode.sampling;

import dev.ergode.draws.ChainFile;
import dev.ergode.draws.Draws;
import dev.ergode.draws.Rows;
import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Drives the chains of one run to its goal, whatever their kernel. It is used once. */
final class Runner {
    private final Potential potential;
    private final Settings settings;
    private final Goal goal;
    private final Controls controls;
    private final Selection selection;
    private final StopSignal stop;
    private final List<Chain> chains = new ArrayList<>();
    private double earlierSeconds;

    Runner(Potential potential, Settings settings, Goal goal, Controls controls) {
        this.potential = potential;
        this.settings = settings;
        this.goal = goal;
        this.controls = controls;
        this.selection = new Selection(potential, settings.variables);
        this.stop = new StopSignal(controls);
        RandomStream root = RandomStream.of(settings.seed());
        for (int i = 0; i < settings.firstChain; i++) {
            root.split();
        }
        for (int i = settings.firstChain; i < settings.firstChain + settings.chains; i++) {
            // CmdStan's chain 0 comes before the first.
            RandomStream random = i < 0 ? RandomStream.of(~settings.seed()) : root.split();
            chains.add(new Chain(i, potential, settings, random, new Recorder(potential, selection)));
        }
    }

    void stream(List<? extends ChainListener> listeners) {
        IntStream.range(0, chains.size()).forEach(i -> chains.get(i).recorder.divert(listeners.get(i)));
        try (Scheduler scheduler = new Scheduler(potential, chains, controls.threads(), stop)) {
            while (stop.status() == Status.RUNNING && scheduler.advance(goal.limit())) {
                report(goal.limit(), Double.NaN);
            }
        }
    }

    Fit runInMemory() throws IOException {
        try (Scheduler scheduler = new Scheduler(potential, chains, controls.threads(), stop)) {
            return fit(manifest(sample(scheduler, null)), null);
        }
    }

    /** Starts a run in the folder or, given the manifest that is there, continues it. A refusal changes nothing. */
    Fit runIn(RunFolder folder, @Nullable Manifest earlier) throws IOException {
        try (Scheduler scheduler = new Scheduler(potential, chains, controls.threads(), stop);
                Archive archive = new Archive(folder, chains, potential.description())) {
            if (earlier != null) {
                restore(archive, earlier, scheduler, folder.path());
            } else {
                archive.attach(potential.attachment());
            }
            archive.open(manifest(Status.RUNNING));
            try {
                Manifest manifest = manifest(sample(scheduler, archive));
                archive.finish(manifest);
                return fit(manifest, folder.path());
            } catch (IOException | ChainFile.WriteFailure e) {
                throw RunFolder.cannotWrite(folder.path(), e);
            }
        }
    }

    private void restore(Archive archive, Manifest earlier, Scheduler scheduler, Path folder) throws IOException {
        String changed = "the model is not the one that " + folder + " was sampled from: ";
        InputException.require(
                earlier.model().dimension() == potential.dimension()
                        && earlier.model().names().equals(selection.names),
                changed + "its variables differ");
        InputException.require(
                earlier.model().fingerprint().equals(potential.fingerprint()),
                changed + "its definition or its data differ");
        archive.restore();
        for (Chain chain : chains) {
            InputException.require(chain.agreesWith(scheduler.batch()), changed + "its density differs");
        }
        int longest = Collections.max(draws());
        InputException.require(
                longest <= goal.limit(),
                folder + " already has " + longest
                        + " draws in a chain, with any held back in its checkpoint; ask for at least as many");
        earlierSeconds = earlier.seconds();
    }

    private Status sample(Scheduler scheduler, @Nullable Archive archive) throws IOException {
        ChainExecutor executor = controls.executor();
        EssCheck check = new EssCheck(goal.ess(), selection.labels, selection.generated);
        for (int target = goal.nextCheck(Collections.max(draws())); ; target = goal.nextCheck(target + 1)) {
            while (executor == null ? scheduler.advance(target) : advanceOn(executor, target)) {
                if (archive != null) {
                    archive.keepUp(() -> manifest(Status.RUNNING));
                }
                report(target, check.shortfall());
                if (stop.status() != Status.RUNNING) {
                    return stop.status();
                }
            }
            Status status = goal.ess() == 0 ? Status.FINISHED : check.judge(allDraws(), scheduler.team());
            if (status != Status.RUNNING || target == goal.limit()) {
                return status == Status.RUNNING ? Status.DRAW_LIMIT : status;
            }
        }
    }

    /** As {@link Scheduler#advance}, with a leg of each chain for a slice. */
    private boolean advanceOn(ChainExecutor executor, int target) {
        List<Leg> legs = IntStream.range(0, chains.size())
                .filter(i -> chains.get(i).draws() < target)
                .mapToObj(i -> new Leg(settings, potential, i, chains.get(i), target))
                .toList();
        if (legs.isEmpty() || stop.isRaised(stop.elapsed())) {
            return !legs.isEmpty();
        }
        List<Leg.Result> results = executor.run(potential, legs);
        for (int k = 0; k < legs.size(); k++) {
            Leg leg = legs.get(k);
            chains.set(leg.index(), leg.apply(results.get(k), potential, chains.get(leg.index()).recorder));
        }
        return true;
    }

    private void report(int target, double ess) {
        long done = 0;
        boolean warmingUp = false;
        for (Chain chain : chains) {
            done += chain.transitions();
            warmingUp |= !chain.isWarm();
        }
        long total = chains.size() * ((long) settings.warmup() + target);
        controls.listener().accept(new Progress(done, total, warmingUp, ess, Duration.ofNanos(stop.elapsed())));
    }

    private List<Integer> draws() {
        return chains.stream().map(Chain::draws).toList();
    }

    private Manifest manifest(Status status) {
        List<Integer> draws = draws();
        // Other tools refuse chains of unequal length; but a chain far behind must not hide the others' work.
        if (status != Status.RUNNING && 2L * Collections.min(draws) >= Collections.max(draws)) {
            draws = Collections.nCopies(draws.size(), Collections.min(draws));
        }
        long gradients = 0;
        long rejections = 0;
        ErrorTally errors = new ErrorTally();
        String firstRejection = "";
        Gaps gaps = Gaps.NONE;
        for (Chain chain : chains) {
            gradients += chain.gradients();
            rejections += chain.rejections();
            errors.add(chain.errors);
            gaps = gaps.plus(chain.recorder.gaps);
            firstRejection = firstRejection.isEmpty() ? chain.firstRejection() : firstRejection;
        }
        double seconds = Math.rint(earlierSeconds * 1e3 + stop.elapsed() / 1e6) / 1e3;
        return new Manifest(
                settings,
                goal,
                selection.facts(potential),
                status,
                draws,
                gradients,
                seconds,
                rejections,
                firstRejection,
                settings.method.isExact() ? Double.NaN : errors.bias(),
                settings.method.isExact() ? 0 : errors.jumps(potential.dimension()),
                chains.stream().mapToDouble(Chain::lowestSwapRate).min().orElse(1),
                gaps,
                Origin.CHAINS);
    }

    private Draws allDraws() {
        List<Rows> rows = chains.stream().map(chain -> chain.recorder.rows()).toList();
        return new Draws(Selection.columns(selection.names), rows);
    }

    private Fit fit(Manifest manifest, @Nullable Path folder) {
        return new Fit(manifest, allDraws(), folder, controls.threads()).asOwn();
    }
}
