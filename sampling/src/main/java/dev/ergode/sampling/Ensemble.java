package dev.ergode.sampling;

import dev.ergode.draws.ChainFile;
import dev.ergode.draws.Draws;
import dev.ergode.draws.StanCsv;
import dev.ergode.dynamics.Metric;
import dev.ergode.dynamics.Transition;
import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Team;
import dev.ergode.store.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes a run, in one go, of draws that no Markov chain of ours has produced. It has no checkpoint. */
public final class Ensemble {
    /** One draw of a chain. */
    public interface Draw {
        double logDensity();

        /** As {@link Potential#generate}. */
        Optional<String> generate(long seed, double[] values);
    }

    /** Passes a chain's draws to the consumer, in order. Several chains may be asked for at once. */
    @FunctionalInterface
    public interface Source {
        void forEach(int chain, Consumer<Draw> consumer);
    }

    private final Potential potential;
    private final Sampler sampler;
    private final Settings settings;
    private final StopSignal clock;

    /** It takes the sampler's seed, chains, draws, starting points, variables, threads and folder. */
    public Ensemble(Potential potential, Sampler sampler) {
        sampler.requireFitting(potential.dimension());
        this.potential = potential;
        this.sampler = sampler;
        this.settings = sampler.settings.completed(potential.dimension());
        this.clock = new StopSignal(sampler.controls);
    }

    public long seed() {
        return settings.seed();
    }

    public int chains() {
        return settings.chains;
    }

    public int draws() {
        return sampler.goal.limit();
    }

    public int threads() {
        return sampler.controls.threads();
    }

    /** Where a chain was told to start, or else a random point, with the potential evaluated there. */
    public Point start(int chain, Batch batch, RandomStream random) {
        Point point = new Point(potential.dimension());
        Faults.start(potential, settings, chain, batch, random, point);
        return point;
    }

    public Draw at(double[] position, double logDensity) {
        return new Draw() {
            @Override
            public double logDensity() {
                return logDensity;
            }

            @Override
            public Optional<String> generate(long seed, double[] values) {
                return potential.generate(position, seed, values);
            }
        };
    }

    /** Records this many chains of this many draws each. */
    public Fit record(Origin origin, int chains, int draws, long gradients, Source source) {
        Path output = sampler.output;
        try (RunFolder folder = output == null ? null : RunFolder.create(output)) {
            return recordBeside(origin, chains, draws, gradients, source, facts -> {
                if (folder != null) {
                    folder.writeManifest(facts);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same in a folder that the caller holds, in place of any draws there. The caller keeps the run's facts. */
    public Fit recordBeside(
            Origin origin,
            int chains,
            int draws,
            long gradients,
            Source source,
            RunFolder.StreamUser<Map<String, Object>> keeper) {
        Settings recorded = settings.clone();
        recorded.chains = chains;
        recorded.starts = List.of();
        Selection selection = new Selection(potential, settings.variables);
        List<Recorder> recorders = Stream.generate(() -> new Recorder(potential, selection))
                .limit(chains)
                .toList();
        Path output = sampler.output;
        try (Team team = new Team(Math.min(threads(), chains))) {
            for (int chain = 0; output != null && chain < chains; chain++) {
                Files.deleteIfExists(RunFolder.chainFile(output, chain));
            }
            team.forEach(chains, chain -> fill(recorders.get(chain), chain, draws, source, recorded, selection));
            Gaps gaps = recorders.stream().map(recorder -> recorder.gaps).reduce(Gaps.NONE, Gaps::plus);
            double seconds = Math.rint(clock.elapsed() / 1e6) / 1e3;
            Manifest manifest =
                    Manifest.ofDraws(recorded, selection.facts(potential), draws, gradients, seconds, gaps, origin);
            keeper.use(manifest.toJson(potential.description()));
            // The files come after their facts: without those, some of them would pass for another program's whole run.
            for (int chain = 0; output != null && chain < chains; chain++) {
                recorders.get(chain).moveFile(RunFolder.chainFile(output, chain));
            }
            return new Fit(
                    manifest,
                    new Draws(
                            Selection.columns(selection.names),
                            recorders.stream().map(Recorder::rows).toList()),
                    output,
                    threads());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void fill(Recorder recorder, int chain, int draws, Source source, Settings recorded, Selection selection) {
        Path output = sampler.output;
        try (ChainFile file = output == null ? null : new ChainFile(RunFolder.unfinishedChainFile(output, chain))) {
            if (file != null) {
                file.open(
                        draws,
                        StanCsv.header(
                                recorded.stanConfiguration(chain, potential.fingerprint()),
                                Selection.columns(selection.names)));
                recorder.attach(file, 0, Draws.MEMORY_BUDGET / recorded.chains);
                recorder.endWarmup(0, Metric.unit(potential.dimension()).variances());
            }
            int[] count = {0};
            source.forEach(chain, draw -> {
                long seed = Chain.drawSeed(seed(), chain, count[0]++);
                recorder.record(draw.logDensity(), Transition.NONE, values -> draw.generate(seed, values));
            });
            if (file != null) {
                file.finish(file.mark(0), draws, StanCsv.timing(0, clock.elapsed() / 1e9));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
