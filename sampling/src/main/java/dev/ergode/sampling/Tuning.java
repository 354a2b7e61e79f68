package dev.ergode.sampling;

import dev.ergode.adaptation.StepTuner;
import dev.ergode.adaptation.Warmup;
import dev.ergode.dynamics.Geometry;
import dev.ergode.dynamics.Kernel;
import dev.ergode.dynamics.Method;
import dev.ergode.dynamics.Metric;
import dev.ergode.dynamics.Nuts;
import dev.ergode.dynamics.Reflection;
import dev.ergode.dynamics.Trait;
import dev.ergode.dynamics.Transition;
import dev.ergode.dynamics.TurnProbe;
import dev.ergode.model.Point;
import dev.ergode.model.Walls;
import dev.ergode.store.StateReader;
import dev.ergode.store.StateWriter;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The kernel, the metric and the step size of a chain's next transition.
 *
 * <p>NUTS, WALNUTS and the random walk tune themselves. The others need to be told how long to go on, and are slow until
 * the metric fits. So NUTS first fits that; a few probes measure the width that is left; and then they tune their step.
 */
final class Tuning {
    private static final int OWN_SHARE = 3;
    private static final int MOST_PROBES = 8;
    private static final double PROBE_STEP = 0.3;

    // Where NUTS takes steps as long as this and none diverges, the density is nearly normal.
    private static final double NEARLY_NORMAL_STEP = 0.4;

    private final Settings settings;
    private final Kernel own;
    private final Warmup warmup;
    private final @Nullable Pilot pilot;
    private final Optional<Walls> walls;
    private @Nullable Reflection reflection;

    /** The state of a warm-up that NUTS begins. */
    private static final class Pilot {
        final Kernel nuts;
        final Kernel probe;
        final StepTuner steps;
        final int length;
        final int probes;
        int done;
        double widths;
        boolean diverged;

        @Nullable
        Metric metric;

        Pilot(Settings settings, int dimension, Kernel own) {
            nuts = Nuts.of(dimension, settings.maxDepth);
            probe = new TurnProbe(dimension, 1 << settings.maxDepth);
            steps = settings.method.isExact()
                    ? StepTuner.forAcceptance(settings.acceptance(dimension))
                    : StepTuner.forBias(settings.bias, own.order());
            length = settings.warmup() / OWN_SHARE;
            probes = Math.min(MOST_PROBES, length / 4);
        }
    }

    Tuning(Settings settings, int dimension, Optional<Walls> walls) {
        this.settings = settings;
        this.walls = walls;
        own = settings.kernel(dimension, walls);
        boolean alone = settings.method.has(Trait.TURNS) || settings.method.ignoresGradients();
        pilot = alone ? null : new Pilot(settings, dimension, own);
        warmup = new Warmup(
                dimension,
                settings.warmup() - (pilot == null ? 0 : pilot.length),
                alone || settings.method == Method.AUTO
                        ? settings.acceptance(dimension)
                        : Method.NUTS.acceptance(dimension),
                settings.learning());
    }

    /** Whether it can begin without being told a leapfrog step. */
    boolean hasFirstStep() {
        return settings.method.ignoresGradients() || (settings.stepSize != null && (pilot == null || warmup.isOver()));
    }

    void start(Metric metric, double leapfrogStep) {
        Double given = settings.stepSize;
        warmup.start(metric, pilot != null ? leapfrogStep : given != null ? given : own.stepLike(leapfrogStep));
        takeOver();
    }

    boolean isOver() {
        return done() == settings.warmup();
    }

    int done() {
        return warmup.done() + (pilot == null ? 0 : pilot.done);
    }

    Kernel kernel() {
        return pilot == null || hasOwnTurn(pilot) ? own : isProbing(pilot) ? pilot.probe : pilot.nuts;
    }

    Metric metric() {
        return pilot != null && hasOwnTurn(pilot) ? Objects.requireNonNull(pilot.metric) : warmup.metric();
    }

    /** The metric, with the walls that a move bounces off. */
    Geometry geometry(Metric metric) {
        if (walls.isEmpty() || settings.method.isWalk()) {
            return metric;
        }
        if (reflection == null || !reflection.isIn(metric)) {
            reflection = new Reflection(walls.get(), metric);
        }
        return reflection;
    }

    double stepSize() {
        Double given = settings.stepSize;
        if (pilot != null && hasOwnTurn(pilot)) {
            return given != null ? given : isOver() ? pilot.steps.average() : pilot.steps.step();
        }
        if (pilot != null && isProbing(pilot)) {
            return Math.min(warmup.stepSize(), warmup.metric().isFitted() ? PROBE_STEP : Double.POSITIVE_INFINITY);
        }
        if (given != null && settings.method.ignoresGradients()) {
            return given;
        }
        return warmup.isOver() ? kernel().settle(warmup.stepSize(), warmup.metric()) : warmup.stepSize();
    }

    void learn(Transition transition, Point point) {
        if (pilot == null || !warmup.isOver()) {
            warmup.learn(transition, walls.isEmpty() ? point : Reflection.withSoftWalls(point));
            if (pilot != null) {
                pilot.diverged |= transition.divergent() && warmup.done() > settings.warmup() / 2;
            }
            takeOver();
            return;
        }
        if (hasOwnTurn(pilot)) {
            pilot.steps.learn(transition, largestStep(pilot));
        } else {
            pilot.widths += TurnProbe.width(transition);
        }
        pilot.done++;
        own.setWidth(width(pilot));
    }

    private void takeOver() {
        if (pilot != null && warmup.isOver()) {
            // Only adjusted HMC gains from the rebalanced integrator. The others are the published methods.
            pilot.metric = settings.method.has(Trait.REBALANCED) || walls.isPresent()
                    ? warmup.metric()
                    : warmup.metric().unfitted();
            double leapfrogStep = warmup.stepSize() * (settings.method.isExact() ? 1 : Math.sqrt(4 * settings.bias));
            pilot.steps.restart(own.stepLike(leapfrogStep));
        }
    }

    private boolean isProbing(Pilot begun) {
        return isPastNuts(begun) && begun.done < begun.probes;
    }

    private boolean hasOwnTurn(Pilot begun) {
        return isPastNuts(begun) && begun.done >= begun.probes;
    }

    private boolean isPastNuts(Pilot begun) {
        return warmup.isOver() && !staysWithNuts(begun);
    }

    private boolean staysWithNuts(Pilot begun) {
        return settings.method == Method.AUTO
                && (begun.diverged || !warmup.metric().isFitted() || warmup.stepSize() < NEARLY_NORMAL_STEP);
    }

    private double largestStep(Pilot begun) {
        return settings.method.has(Trait.REBALANCED) && warmup.metric().isFitted()
                ? Warmup.LARGEST_FITTED_STEP
                : own.stepLike(Warmup.LARGEST_FITTED_STEP * width(begun));
    }

    private static double width(Pilot begun) {
        return begun.probes == 0 || begun.done < begun.probes ? 1 : begun.widths / begun.probes;
    }

    void write(StateWriter out) throws IOException {
        warmup.write(out);
        if (pilot != null) {
            out.writeInt(pilot.done);
            out.writeDouble(pilot.widths);
            out.writeBoolean(pilot.diverged);
            pilot.steps.write(out);
            out.writeDoubles(own.momentum());
        }
    }

    void read(StateReader in) throws IOException {
        warmup.read(in);
        if (pilot != null) {
            takeOver();
            pilot.done = in.readInt();
            pilot.widths = in.readDouble();
            pilot.diverged = in.readBoolean();
            pilot.steps.read(in);
            in.readDoubles(own.momentum());
            own.setWidth(width(pilot));
        }
    }
}
