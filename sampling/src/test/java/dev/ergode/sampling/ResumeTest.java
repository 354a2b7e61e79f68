package dev.ergode.sampling;

import static dev.ergode.sampling.Targets.after;
import static dev.ergode.sampling.Targets.chainLines;
import static dev.ergode.sampling.Targets.everything;
import static dev.ergode.sampling.Targets.snapshot;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ResumeTest {
    private static final Potential TARGET = Targets.autoregressive(6, 0.9);
    private static final Sampler SAMPLER = Sampler.nuts().seed(7).chains(3).warmup(80);

    @TempDir
    Path temporary;

    @Test
    void aRunStoppedAtAnyGradientsEqualsAnUnbrokenOne() throws IOException {
        for (Sampler sampler : List.of(SAMPLER.draws(120), SAMPLER.untilEss(500))) {
            Path unbroken = Files.createTempDirectory(temporary, "unbroken");
            Path broken = Files.createTempDirectory(temporary, "broken");
            Fit expected = sampler.output(unbroken).sample(TARGET);
            Random random = new Random(1);
            Fit fit = sampler.output(broken).stopWhen(after(3)).sample(TARGET);
            int stops = 0;
            while (fit.status() == Status.INTERRUPTED) {
                stops++;
                fit = Sampler.nuts()
                        .threads(1 + random.nextInt(3))
                        .stopWhen(after(random.nextInt(150 + 5 * stops)))
                        .resume(broken, TARGET);
            }
            assertThat(stops).isGreaterThan(15);
            assertThat(chainLines(broken, 3)).isEqualTo(chainLines(unbroken, 3));
            assertThat(everything(fit)).isDeepEqualTo(everything(expected));
            assertThat(everything(Fit.open(broken))).isDeepEqualTo(everything(expected));
            assertThat(fit.gradients()).isEqualTo(expected.gradients());
        }
    }

    @Test
    void aFinishedRunGoesOnToAHigherGoalButNotALowerOne() throws IOException {
        SAMPLER.draws(200).output(temporary.resolve("long")).sample(TARGET);
        Path run = temporary.resolve("short");
        SAMPLER.draws(50).output(run).sample(TARGET);
        assertThat(Sampler.nuts().resume(run, TARGET).summary().length()).isEqualTo(50);
        Sampler.nuts().draws(200).resume(run, TARGET);
        assertThat(chainLines(run, 3)).isEqualTo(chainLines(temporary.resolve("long"), 3));
        assertRefused(run, () -> Sampler.nuts().draws(100).resume(run, TARGET), "already has 200 draws");
    }

    @Test
    void whatACrashLeftAfterTheCheckpointIsDrawnAgain() throws IOException {
        Path run = temporary.resolve("run");
        Fit expected = SAMPLER.draws(200).sample(TARGET);
        SAMPLER.draws(100).output(run).sample(TARGET);
        Files.writeString(run.resolve("chain-2.csv"), "-3.5,0.9,0.", APPEND);
        assertThat(Fit.open(run).summary().length()).isEqualTo(100);
        assertThat(everything(Sampler.nuts().draws(200).resume(run, TARGET))).isDeepEqualTo(everything(expected));
        Files.delete(run.resolve("checkpoints/state.bin"));
        Sampler.nuts().resume(run, TARGET);
        assertThat(everything(Fit.open(run))).isDeepEqualTo(everything(expected));
    }

    @Test
    void aChangedModelOrADamagedFileIsRefusedAndNothingIsTouched() throws IOException {
        Path run = temporary.resolve("run");
        SAMPLER.draws(50).output(run).sample(TARGET);
        Sampler more = Sampler.nuts().draws(60);
        assertRefused(run, () -> more.resume(run, Targets.autoregressive(6, 0.9001)), "its density differs");
        assertRefused(run, () -> more.resume(run, Targets.autoregressive(5, 0.9)), "its variables differ");

        Path chain = run.resolve("chain-3.csv");
        String text = Files.readString(chain);
        Files.writeString(chain, text.replace('7', '8'));
        assertRefused(run, () -> more.resume(run, TARGET), "chain-3.csv is missing or has changed");
        Files.writeString(chain, text.substring(0, text.length() / 2));
        assertRefused(run, () -> more.resume(run, TARGET), "chain-3.csv is missing or has changed");
        assertRefused(run, () -> Fit.open(run), "but the run wrote 50");

        Files.writeString(chain, text);
        byte[] state = Files.readAllBytes(run.resolve("checkpoints/state.bin"));
        state[100] ^= 1;
        Files.write(run.resolve("checkpoints/state.bin"), state);
        assertRefused(run, () -> more.resume(run, TARGET), "state.bin is missing or has changed");

        Files.writeString(run.resolve("run.json"), "{\"format_version\": 99}");
        assertRefused(run, () -> Fit.open(run), "needs a newer Ergode");
    }

    @Test
    void aFolderThatHoldsAnythingIsNeverOverwritten() throws IOException {
        Files.writeString(temporary.resolve("notes.txt"), "mine");
        assertRefused(temporary, () -> SAMPLER.output(temporary).sample(TARGET), "ergode resume");
    }

    @Test
    void aRunningFolderCanBeReadButNotResumed() {
        Path run = temporary.resolve("run");
        List<Fit> glimpses = new ArrayList<>();
        SAMPLER.output(run)
                .onProgress(_ -> {
                    assertThatThrownBy(() -> Sampler.nuts().resume(run, TARGET)).hasMessageContaining("is in use");
                    glimpses.add(Fit.open(run));
                })
                .sample(TARGET);
        assertThat(glimpses.getLast().toString()).contains("3 chains of 1000 draws", "The run has not ended");
    }

    @Test
    void aTimeLimitEndsAnEndlessTrajectoryAndSaysSo() throws IOException {
        Path run = temporary.resolve("run");
        Potential slow = Potential.of(1, (x, gradient) -> {
            LockSupport.parkNanos(1_000_000);
            return Targets.normal(1).evaluate(x, gradient);
        });
        Fit fit = SAMPLER.warmup(0)
                .maxDepth(30)
                .stepSize(1e-9)
                .timeLimit(Duration.ofMillis(200))
                .output(run)
                .sample(slow);
        assertThat(fit.status()).isEqualTo(Status.TIME_LIMIT);
        assertThat(Fit.open(run).toString()).contains("stopped early, at its time limit", "ergode resume");
        assertThat(Files.readString(run.resolve("run.json"))).contains("time_limit");
    }

    @Test
    void anInterruptStopsWithinARoundOfGradientsAndKeepsEqualChains() throws IOException {
        Path run = temporary.resolve("run");
        Thread caller = Thread.currentThread();
        AtomicLong calls = new AtomicLong();
        Fit fit = SAMPLER.threads(1).output(run).sample(Potential.of(6, (x, gradient) -> {
            if (calls.incrementAndGet() == 10_000) {
                caller.interrupt();
            }
            return TARGET.evaluate(x, gradient);
        }));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(calls.get()).isLessThan(10_003);
        assertThat(fit.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(fit.summary().length()).isBetween(100, 999);
        assertThat(chainLines(run, 3).stream().filter(line -> !line.startsWith("#")))
                .hasSize(3 * (1 + fit.summary().length()));
        assertThat(chainLines(run, 3).stream().map(String::strip))
                .contains("# num_samples = " + fit.summary().length());
    }

    private static void assertRefused(Path folder, Runnable action, String cause) {
        var before = snapshot(folder);
        assertThatThrownBy(action::run).isInstanceOf(InputException.class).hasMessageContaining(cause);
        assertThat(snapshot(folder)).isEqualTo(before);
    }
}
