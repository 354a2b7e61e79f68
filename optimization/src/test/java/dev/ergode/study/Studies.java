package dev.ergode.study;

import dev.ergode.space.Point;
import dev.ergode.space.Space;
import java.util.List;

public final class Studies {
    public static final Space CUBE = Space.box(3, -5, 5);

    private Studies() {}

    /** Not a quadratic. Its minimum is 0, at 1.3 along every axis. */
    public static double bowl(Point point) {
        double[] x = point.toArray();
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += Math.pow(x[i] - 1.3 + 0.3 * (x[(i + 1) % x.length] - 1.3), 2);
        }
        return sum + Math.sqrt(1 + sum) - 1;
    }

    public static Study finish(Plan plan, Objective objective) {
        Study study = plan.start();
        study.runner().run(objective);
        return study;
    }

    /** Asks and tells this many trials. */
    public static void advance(Study study, int count) {
        for (int i = 0; i < count; i++) {
            Trial trial = study.ask().orElseThrow();
            study.tell(trial.number(), bowl(trial.point()));
        }
    }

    public static List<Point> points(Study study) {
        return study.trials().stream().map(Trial::point).toList();
    }

    public static long count(Study study, Trial.State state) {
        return study.trials().stream().filter(trial -> trial.state() == state).count();
    }
}
