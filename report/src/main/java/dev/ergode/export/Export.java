package dev.ergode.export;

import dev.ergode.model.InputException;
import dev.ergode.model.Pointwise;
import dev.ergode.sampling.Fit;
import dev.ergode.space.Domain;
import dev.ergode.store.WholeFile;
import dev.ergode.study.Study;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a run for another tool. Each file is replaced in one step, so a failure leaves what was there. */
public final class Export {
    private Export() {}

    /** A netCDF file for {@code arviz.from_netcdf}. A likelihood that is among the variables needs no mention. */
    public static void arviz(Fit fit, Optional<Pointwise> likelihood, Path file) {
        requireDraws(fit);
        WholeFile.replace(file, unfinished -> NetCdf.write(fit, likelihood, unfinished));
    }

    /**
     * Chains for {@code getdist.loadMCSamples}, in files whose names start with the root.
     *
     * @param bounds by label, for the variables that have any
     * @return the labels of the variables that are left out, since GetDist fails on a value that is not finite
     */
    public static List<String> getDist(Fit fit, Map<String, Domain.Range> bounds, Path root) {
        requireDraws(fit);
        return GetDist.write(fit, bounds, root);
    }

    /** One row for each draw, under the variables' labels and then the sampler's columns. */
    public static void csv(Fit fit, Path file) {
        requireDraws(fit);
        Spreadsheet.write(fit, file);
    }

    /** One row for each trial. */
    public static void csv(Study study, Path file) {
        Spreadsheet.write(study, file);
    }

    private static void requireDraws(Fit fit) {
        InputException.require(fit.draws().length() > 0, "the run has no draws yet");
    }
}
