package dev.ergode.benchmarks;

import dev.ergode.numerics.RandomStream;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;

/** Runs the tuning problems from Java, and prints rows of problem, seed, regret and milliseconds for each suggestion. */
final class Tuning {
    private Tuning() {}

    /** The arguments are the first seed, and the one after the last. */
    static void main(String[] arguments) {
        for (int seed = Integer.parseInt(arguments[0]); seed < Integer.parseInt(arguments[1]); seed++) {
            for (Problem problem : Problems.all()) {
                run(problem, seed);
            }
        }
    }

    /** As for the peers, the regret is the true one of the point whose observed value was lowest. */
    private static void run(Problem problem, int seed) {
        RandomStream noise = RandomStream.of(seed, -2);
        Study study = Study.minimize(problem.space())
                .budget(problem.budget())
                .noisy(problem.noise() > 0)
                .seed(seed)
                .start();
        long nanos = 0;
        for (int i = 0; i < problem.budget(); i++) {
            long began = System.nanoTime();
            Trial trial = study.ask().orElseThrow();
            nanos += System.nanoTime() - began;
            study.tell(trial.number(), problem.observe(problem.regret().applyAsDouble(trial.point()), noise));
        }
        double regret =
                problem.regret().applyAsDouble(study.best().orElseThrow().point());
        IO.println(problem.name() + "," + seed + "," + Math.max(regret, problem.floor()) + ","
                + nanos / 1e6 / problem.budget());
    }
}
