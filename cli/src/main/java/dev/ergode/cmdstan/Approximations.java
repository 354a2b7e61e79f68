package dev.ergode.cmdstan;

import dev.ergode.approximation.Approximation;
import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.draws.StanCsv;
import dev.ergode.model.InputException;
import dev.ergode.model.SamplingException;
import dev.ergode.sampling.Fit;
import dev.ergode.stan.StanData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** CmdStan's methods {@code optimize}, {@code laplace} and {@code pathfinder}. */
final class Approximations {
    private final Invocation run;
    private final Call call;

    Approximations(Invocation run) {
        this.run = run;
        call = run.call;
    }

    void optimize() {
        // All three are L-BFGS here.
        call.choice("algorithm", "lbfgs", "bfgs", "newton");
        double[][] starts = run.starts(run.id, 1, false);
        Fit fit = Approximation.mode(
                run.density(false),
                starts.length == 0 ? run.sampler() : run.sampler().chains(1).start(starts),
                call.count("iter", Integer.MAX_VALUE, 1));
        try (OutputFile out = run.open(
                call.output(),
                run.id,
                List.of("lp__"),
                fit.names(),
                "algorithm",
                "lbfgs",
                "jacobian",
                call.flag("jacobian", false),
                "save_iterations",
                call.flag("save_iterations", false))) {
            fit.draws().forEachRow(0, (row, _) -> out.row(new double[] {row[0]}, variables(row)));
        }
        for (Finding finding : fit.findingsOfRun()) {
            if (finding.verdict() == Verdict.UNTRUSTED) {
                // CmdStanPy looks for the first three words, to honour require_converged.
                throw new SamplingException("Line search failed: " + finding.problem() + " " + finding.advice());
            }
            warn(finding);
        }
    }

    void laplace() {
        int draws = call.count("draws", 1000, 1);
        Path mode = call.file("mode");
        double[] start = mode.toString().endsWith(".json")
                ? run.posterior.unconstrain(StanData.read(mode))
                : run.posterior.lastPoint(mode);
        List<Double> own = new ArrayList<>();
        Fit fit = Approximation.laplace(
                run.density(true), run.sampler().chains(1).draws(draws).start(start), own::add);
        try (OutputFile out = run.open(
                call.output(),
                run.id,
                List.of("log_p__", "log_q__"),
                fit.names(),
                "mode",
                mode,
                "jacobian",
                call.flag("jacobian", true),
                "draws",
                draws)) {
            fit.draws().forEachRow(0, (row, i) -> out.row(new double[] {row[0], own.get(i)}, variables(row)));
        }
        fit.findingsOfRun().forEach(this::warn);
    }

    void pathfinder() {
        InputException.require(
                call.flag("psis_resample", true), "Ergode's pathfinder always resamples; leave out psis_resample=0");
        int paths = call.chains().size();
        int single = call.count("num_draws", 1000, 1);
        int wanted = paths == 1 ? single : call.count("num_psis_draws", 1000, 1);
        int each = Math.max(single, Math.ceilDiv(wanted, paths));
        List<Double> own = new ArrayList<>();
        Fit fit = Approximation.pathfinder(
                run.posterior,
                run.sampler().chains(paths).draws(each).start(run.starts(run.id, paths, false)),
                own::add);
        try (OutputFile out = run.open(
                call.output(),
                run.id,
                List.of("lp_approx__", "lp__"),
                fit.names(),
                "num_psis_draws",
                wanted,
                "num_paths",
                paths,
                "num_draws",
                single,
                "psis_resample",
                true)) {
            for (int path = 0; path * each < wanted; path++) {
                int first = path * each;
                fit.draws().forEachRow(path, (row, i) -> {
                    if (first + i < wanted) {
                        out.row(new double[] {own.get(first + i), row[0]}, variables(row));
                    }
                });
            }
        }
        fit.findingsOfRun().forEach(this::warn);
    }

    private void warn(Finding finding) {
        run.console.println("Warning: " + finding.problem());
    }

    private static double[] variables(double[] row) {
        return Arrays.copyOfRange(row, StanCsv.SAMPLER_COLUMNS.size(), row.length);
    }
}
