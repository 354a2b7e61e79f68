package dev.ergode.posterior;

import dev.ergode.numerics.Team;
import dev.ergode.posterior.Order.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/** The trials of a study, by number, as the planner sees them. */
public record Logbook(List<Line> lines) {
    /** The energy is as in {@link Evaluation}; there is none while it is pending. */
    public record Line(Order order, OptionalDouble energy) {
        boolean isPending() {
            return energy.isEmpty();
        }

        boolean isFinite() {
            return Double.isFinite(energy.orElse(Double.NaN));
        }

        Evaluation evaluation() {
            return new Evaluation(order.position(), energy.orElseThrow());
        }
    }

    List<Evaluation> evaluations() {
        return lines.stream()
                .filter(line -> !line.isPending())
                .map(Line::evaluation)
                .toList();
    }

    List<Evaluation> ranked() {
        return Evaluation.ranked(evaluations());
    }

    Logbook where(Predicate<Line> condition) {
        return new Logbook(lines.stream().filter(condition).toList());
    }

    Logbook of(Stage stage) {
        return where(line -> line.order.stage() == stage);
    }

    /** The latest, or −1. */
    int round() {
        return lines.stream().mapToInt(line -> line.order.round()).max().orElse(-1);
    }

    Logbook lastRound() {
        int round = round();
        return where(line -> line.order.round() == round);
    }

    int size() {
        return lines.size();
    }

    boolean hasPending() {
        return lines.stream().anyMatch(Line::isPending);
    }

    /** The positions that are being evaluated, or that were chosen for what they would tell and gave no value. */
    List<double[]> valueless() {
        return lines.reversed().stream()
                .filter(line -> line.isPending() || (!line.isFinite() && line.order.stage() == Stage.SPREAD))
                .limit(Training.MOST_POINTS / 2)
                .map(line -> line.order.position())
                .toList();
    }

    /** The finite evaluations that were forecast as they were spread, from the latest back. */
    List<Line> forecasts() {
        return of(Stage.SPREAD).where(Line::isFinite).lines.reversed();
    }

    /** The largest of this many of the latest forecasts; infinite if there is none. */
    double latestError(int count) {
        return forecasts().stream()
                .limit(count)
                .mapToDouble(line -> Math.abs(line.evaluation().energy() - line.order.note(Order.ENERGY)))
                .max()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** How far the lowest energy has fallen since the lines before this one; infinite if those have none. */
    double gainSince(int line) {
        return new Logbook(lines.subList(0, line)).lowest() - lowest();
    }

    private double lowest() {
        return evaluations().stream()
                .filter(Evaluation::isFinite)
                .mapToDouble(Evaluation::energy)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The latest note of its kind. */
    Optional<double[]> latest(String key) {
        return lines.reversed().stream()
                .filter(line -> line.order.notes().containsKey(key))
                .map(line -> line.order.numbers(key))
                .findFirst();
    }

    FittedSurface surrogate(Prior prior, double temperature, Team team) {
        return new FittedSurface(prior, evaluations(), latest(Order.FIT).orElse(new double[0]), temperature, team);
    }

    Logbook stepsOf(int chain) {
        return where(line -> line.order.stage() == Stage.STEP && line.order.note(Order.CHAIN) == chain);
    }

    /** The states of a chain of steps, one for each evaluation since it found a finite energy. */
    List<Evaluation> chain(int number) {
        List<Evaluation> states = new ArrayList<>();
        for (Line line : stepsOf(number).where(each -> !each.isPending()).lines) {
            Evaluation tried = line.evaluation();
            if (new Steps.Move(tried.position(), line.order.note(Order.CEILING)).accepts(tried.energy())) {
                states.add(tried);
            } else if (!states.isEmpty()) {
                states.add(states.getLast());
            }
        }
        return states;
    }
}
