package dev.ergode.lab;

import dev.ergode.chart.Chart;
import dev.ergode.dynamics.Metric;
import dev.ergode.dynamics.Particle;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.sampling.Coupling;
import dev.ergode.sampling.StepRule;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** What leapfrog keeps, and how coupled trajectories close in: on a quadratic, and on the pendulum f = 1 − cos θ. */
final class Mechanics {
    private static final double[] STEPS = {0.4, 0.2, 0.1, 0.05, 0.025};
    private static final double DURATION = 2;
    private static final double NUDGE = 1e-5;
    private static final int TRAJECTORIES = 200;

    // So that an exact 0 still has a place on a log scale.
    private static final double ROUNDING = 1e-17;

    private Mechanics() {}

    static Outcome leapfrog() {
        List<Chart.Line> lines = List.of(
                byStep("energy error", step -> energy(swing(1, 0.5, step, DURATION)) - energy(new double[] {1, 0.5})),
                byStep("miss on the way back", step -> {
                    double[] end = swing(1, 0.5, step, DURATION);
                    double[] back = swing(end[0], -end[1], step, DURATION);
                    return Math.hypot(back[0] - 1, back[1] + 0.5);
                }),
                byStep("change of volume", step -> {
                    double[] byAngle = slope(NUDGE, 0, step);
                    double[] byVelocity = slope(0, NUDGE, step);
                    return byAngle[0] * byVelocity[1] - byAngle[1] * byVelocity[0] - 1;
                }));
        return Outcome.ofEnds(
                List.of(new Chart("pendulum", new Chart.Axis("step size", true), new Chart.Axis("size", true), lines)),
                "At the smallest step");
    }

    static Outcome coupling(long seed) {
        Potential quadratic = Potential.of(100, (x, gradient) -> {
            Arrays.setAll(gradient, i -> 0.2 * Math.pow(100, i / 99.0) * x[i]);
            return IntStream.range(0, x.length)
                    .mapToDouble(i -> gradient[i] * x[i] / 2)
                    .sum();
        });
        double[] times = IntStream.rangeClosed(0, 32).mapToDouble(i -> i / 20.0).toArray();
        return Outcome.ofEnds(
                List.of(
                        new Chart(
                                "quadratic",
                                new Chart.Axis("trajectories", false),
                                new Chart.Axis("distance", true),
                                List.of(
                                        closing("best length", quadratic, new StepRule(100, 0.2, 20, 0).length(), seed),
                                        closing("proven length", quadratic, 1 / (2 * Math.sqrt(20)), seed))),
                        new Chart(
                                "two pendulums",
                                new Chart.Axis("time", false),
                                new Chart.Axis("gap", false),
                                List.of(gap("position", 0, times), gap("velocity", 1, times)))),
                "The distances and gaps at the end");
    }

    private static Chart.Line closing(String name, Potential potential, double length, long seed) {
        double[] distances = new Coupling(length / 50, 50, seed).distances(potential, TRAJECTORIES);
        return new Chart.Line(
                name, IntStream.range(0, distances.length).asDoubleStream().toArray(), distances);
    }

    /** Between pendulums released at rest from 0.2 and 0.3. */
    private static Chart.Line gap(String name, int part, double[] times) {
        DoubleUnaryOperator gap = time -> Math.abs(swing(0.3, 0, 0.01, time)[part] - swing(0.2, 0, 0.01, time)[part]);
        return new Chart.Line(name, times, Arrays.stream(times).map(gap).toArray());
    }

    private static Chart.Line byStep(String name, DoubleUnaryOperator error) {
        return new Chart.Line(
                name,
                STEPS,
                Arrays.stream(STEPS)
                        .map(error)
                        .map(each -> Math.abs(each) + ROUNDING)
                        .toArray());
    }

    private static double[] slope(double angle, double velocity, double step) {
        double[] ahead = swing(1 + angle, 0.5 + velocity, step, DURATION);
        double[] behind = swing(1 - angle, 0.5 - velocity, step, DURATION);
        return new double[] {(ahead[0] - behind[0]) / (2 * NUDGE), (ahead[1] - behind[1]) / (2 * NUDGE)};
    }

    /** The angle and the velocity after a time, by the samplers' own integrator. */
    private static double[] swing(double angle, double velocity, double step, double time) {
        Metric unit = Metric.unit(1);
        Point start = new Point(1);
        start.position[0] = angle;
        start.gradient[0] = Math.sin(angle);
        Particle particle = new Particle(1);
        particle.place(start, unit);
        particle.momentum[0] = velocity;
        for (long i = Math.round(time / step); i > 0; i--) {
            particle.beginStep(unit, step);
            particle.point.gradient[0] = Math.sin(particle.point.position[0]);
            particle.endStep(unit, step);
        }
        return new double[] {particle.point.position[0], particle.momentum[0]};
    }

    private static double energy(double[] state) {
        return 1 - Math.cos(state[0]) + state[1] * state[1] / 2;
    }
}
