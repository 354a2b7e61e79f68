package dev.ergode.export;

import dev.ergode.checking.RecordedPointwise;
import dev.ergode.draws.Draws;
import dev.ergode.draws.Variable;
import dev.ergode.model.InputException;
import dev.ergode.model.Pointwise;
import dev.ergode.model.Words;
import dev.ergode.numerics.Team;
import dev.ergode.sampling.Fit;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableDataset;
import io.jhdf.api.WritableGroup;
import io.jhdf.exceptions.HdfException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;

/** ArviZ's layout, in the part of netCDF-4 that xarray needs: HDF5 groups whose datasets name their dimensions by number. */
final class NetCdf {
    private static final Map<String, String> STATISTICS = Map.of(
            "lp__", "lp",
            "accept_stat__", "acceptance_rate",
            "stepsize__", "step_size",
            "treedepth__", "tree_depth",
            "n_leapfrog__", "n_steps",
            "divergent__", "diverging",
            "energy__", "energy");
    private static final int COPIES_IN_MEMORY = 3;

    private final WritableHdfFile file;
    private final int chains;
    private final int length;
    private int dimensions;

    private NetCdf(WritableHdfFile file, Draws draws) {
        this.file = file;
        chains = draws.chains();
        length = draws.length();
    }

    static void write(Fit fit, Optional<Pointwise> likelihood, Path path) {
        Draws draws = fit.draws();
        long values = (long) draws.chains()
                * draws.length()
                * (draws.columns().size()
                        + likelihood.map(Pointwise::observations).orElse(0));
        InputException.require(
                values < Runtime.getRuntime().maxMemory() / Double.BYTES / COPIES_IN_MEMORY,
                "the export has " + values + " values, which do not fit in memory. " + Words.MORE_MEMORY);
        try (WritableHdfFile file = HdfFile.write(path)) {
            new NetCdf(file, draws).write(fit, likelihood);
        } catch (HdfException e) {
            throw e.getCause() instanceof IOException failure ? new UncheckedIOException(failure) : e;
        }
    }

    private void write(Fit fit, Optional<Pointwise> likelihood) {
        Draws draws = fit.draws();
        int first = draws.firstVariable();
        double[][][] columns = fit.allColumns();
        Group posterior = new Group("posterior");
        for (Variable variable : Variable.of(fit.names())) {
            int[] order = variable.byRows();
            boolean labelled = variable.shape().size() == 1
                    && !fit.labels().get(variable.first()).equals(fit.names().get(variable.first()));
            (variable.name().equals(RecordedPointwise.USUAL_NAME) ? new Group("log_likelihood") : posterior)
                    .add(
                            variable,
                            labelled
                                    ? fit.labels().subList(variable.first(), variable.first() + order.length)
                                    : List.of(),
                            (chain, draw, place) -> columns[first + order[place]][chain][draw]);
        }
        Group statistics = new Group("sample_stats");
        for (int i = 0; i < first; i++) {
            String name = draws.columns().get(i);
            if (fit.hasTrajectories() || name.equals("lp__")) {
                statistics.addStatistic(
                        STATISTICS.getOrDefault(name, name.substring(0, name.length() - 2)), columns[i]);
            }
        }
        likelihood.ifPresent(pointwise -> {
            double[][] pooled = new double[pointwise.observations()][];
            pointwise.forEach(Team.ALONE, (values, i) -> pooled[i] = values);
            new Group("log_likelihood")
                    .add(
                            new Variable(RecordedPointwise.USUAL_NAME, 0, List.of(pooled.length)),
                            List.of(),
                            (chain, draw, place) -> pooled[place][chain * length + draw]);
        });
    }

    @FunctionalInterface
    private interface Values {
        /** The place counts with the last index fastest. */
        double at(int chain, int draw, int place);
    }

    private final class Group {
        private final WritableGroup group;
        private final Set<String> taken = new HashSet<>(List.of("chain", "draw", "sample", "pred_id"));
        private final int chainDimension;
        private final int drawDimension;

        Group(String name) {
            group = file.putGroup(name);
            group.putAttribute("inference_library", "ergode");
            chainDimension = dimension("chain", count(chains));
            drawDimension = dimension("draw", count(length));
        }

        void add(Variable variable, List<String> labels, Values values) {
            String name = unused(variable.name());
            int[] sizes = IntStream.concat(
                            IntStream.of(chains, length),
                            variable.shape().stream().mapToInt(size -> size))
                    .toArray();
            int[] axes = new int[sizes.length];
            axes[0] = chainDimension;
            axes[1] = drawDimension;
            for (int axis = 2; axis < axes.length; axis++) {
                axes[axis] = dimension(
                        unused(name + "_dim_" + (axis - 2)),
                        labels.isEmpty() ? count(sizes[axis]) : labels.toArray(String[]::new));
            }
            Object data = Array.newInstance(double.class, sizes);
            int size = variable.size();
            fill(
                    data,
                    new long[1],
                    at -> values.at((int) (at / size / length), (int) (at / size % length), (int) (at % size)));
            put(name, data, axes);
        }

        void addStatistic(String name, double[][] values) {
            if (name.equals("diverging")) {
                byte[][] flags = new byte[chains][length];
                IntStream.range(0, chains * length)
                        .forEach(i -> flags[i / length][i % length] = (byte) values[i / length][i % length]);
                put(name, flags, chainDimension, drawDimension).putAttribute("dtype", "bool");
            } else if (name.equals("tree_depth") || name.equals("n_steps")) {
                long[][] counts = Arrays.stream(values)
                        .map(chain ->
                                Arrays.stream(chain).mapToLong(Math::round).toArray())
                        .toArray(long[][]::new);
                put(name, counts, chainDimension, drawDimension);
            } else {
                put(unused(name), values, chainDimension, drawDimension);
            }
        }

        private WritableDataset put(String name, Object data, int... axes) {
            WritableDataset dataset = group.putDataset(name, data);
            dataset.putAttribute("_Netcdf4Coordinates", axes);
            return dataset;
        }

        private int dimension(String name, Object coordinates) {
            WritableDataset scale = put(name, coordinates, dimensions);
            scale.putAttribute("CLASS", "DIMENSION_SCALE");
            scale.putAttribute("NAME", name);
            scale.putAttribute("_Netcdf4Dimid", dimensions);

            return dimensions++;
        }

        /** No variable may share its name with a dimension, and HDF5 takes a name for a path. */
        private String unused(String wanted) {
            InputException.require(
                    !wanted.matches("\\s*|\\."), "a column of the draws has no name, which netCDF needs; give it one");
            String name = wanted.replace('/', '_');
            while (!taken.add(name)) {
                name += "_";
            }
            return name;
        }
    }

    private static long[] count(int size) {
        return IntStream.range(0, size).asLongStream().toArray();
    }

    private static void fill(Object array, long[] next, LongToDoubleFunction values) {
        if (array instanceof double[] leaf) {
            for (int i = 0; i < leaf.length; i++) {
                leaf[i] = values.applyAsDouble(next[0]++);
            }
        } else {
            Arrays.stream((Object[]) array).forEach(inner -> fill(inner, next, values));
        }
    }
}
