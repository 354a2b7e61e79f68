package dev.ergode.spark;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.ergode.diagnostics.Summary;
import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.model.SamplingException;
import dev.ergode.model.Words;
import dev.ergode.regression.Regression;
import dev.ergode.sampling.Sampler;
import dev.ergode.store.RunFolder;
import dev.ergode.table.Table;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** A separate fit for each value of a column, as a task each. Every run has the draws that its rows would give on their own. */
public final class SparkGroups {
    private static final int LONGEST_NAME = 60;

    /** @param facts its verdict and such, or its error */
    private record Result(String group, Map<String, Object> facts, Map<String, byte[]> files) implements Serializable {}

    private SparkGroups() {}

    /**
     * Writes each group's run to a folder of its own, within one that is absent or empty. A group that fails stops no other.
     *
     * @param model makes a potential of a group's rows, without the column
     * @return for each group: {@code group}, {@code rows}, and then {@code folder}, {@code verdict} and {@code min_ess}, or {@code error}
     */
    public static List<Map<String, Object>> fit(
            Dataset<Row> frame, String column, Function<Table, Potential> model, Sampler sampler, Path folder) {
        RunFolder.requireUnused(folder);
        List<String> all = List.of(frame.columns());
        int key = IntStream.range(0, all.size())
                .filter(i -> Table.loosely(all.get(i)).equals(Table.loosely(column)))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "the table has no column " + Words.quote(column) + "; it has " + Words.list(all)));
        Sampler.Portable settings = sampler.portable();
        JavaRDD<Result> results = frame.javaRDD()
                .map(Tables::cells)
                .zipWithIndex()
                .groupBy(
                        row -> row._1().get(key).strip(),
                        Math.max(
                                frame.rdd().getNumPartitions(),
                                4 * frame.rdd().context().defaultParallelism()))
                .map(group -> fit(
                        group._1(),
                        rows(all, group._2(), key),
                        model,
                        settings.sampler().threads(1)))
                .persist(StorageLevel.DISK_ONLY());
        try (RunFolder _ = RunFolder.create(folder)) {
            return Tasks.unwrapping(() -> {
                // All are computed at once, and then fetched a partition at a time.
                results.count();
                List<Map<String, Object>> index = new ArrayList<>();
                results.toLocalIterator().forEachRemaining(result -> index.add(save(result, folder)));
                index.sort(Comparator.comparing(facts -> String.valueOf(facts.get("group"))));
                return index;
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            results.unpersist();
        }
    }

    /** The header and then the rows in their first order, without the key. */
    private static List<List<String>> rows(
            List<String> header, Iterable<Tuple2<List<String>, Long>> numbered, int key) {
        Map<Long, List<String>> ordered = new TreeMap<>(Map.of(-1L, header));
        numbered.forEach(row -> ordered.put(row._2(), row._1()));
        return ordered.values().stream()
                .map(row -> IntStream.range(0, row.size())
                        .filter(i -> i != key)
                        .mapToObj(row::get)
                        .toList())
                .toList();
    }

    private static Result fit(String group, List<List<String>> rows, Function<Table, Potential> model, Sampler sampler)
            throws IOException, InterruptedException {
        Map<String, Object> facts = new TreeMap<>(Map.of("group", group, "rows", rows.size() - 1));
        return Tasks.inScratch(scratch -> {
            Path table = scratch.resolve(Regression.KEPT_TABLE);
            try (CsvWriter out = CsvWriter.builder().build(table)) {
                rows.forEach(out::writeRecord);
            }
            try {
                Path run = scratch.resolve("run");
                Summary summary = sampler.output(run)
                        .sample(Tasks.unwrapping(() -> model.call(Table.read(table))))
                        .summary();
                facts.put("verdict", summary.verdict().name().toLowerCase(Locale.ROOT));
                facts.put("min_ess", summary.minEss());
                Files.move(table, RunFolder.checkpoints(run).resolve(Regression.KEPT_TABLE));
                return new Result(group, facts, Tasks.pack(run, Long.MAX_VALUE));
            } catch (InputException | SamplingException e) {
                facts.put("error", String.valueOf(e.getMessage()).replace(table.toString(), "the group"));
                return new Result(group, facts, new TreeMap<>());
            }
        });
    }

    private static Map<String, Object> save(Result result, Path folder) {
        if (!result.files.isEmpty()) {
            // A name that had to change, or that could clash where letter case is ignored, gets a mark of its own.
            String plain = result.group.replaceAll("[^A-Za-z0-9_-]", "_");
            String name = result.group.matches("[a-z0-9][a-z0-9_-]{0," + LONGEST_NAME + "}")
                            && !result.group.equals("checkpoints")
                    ? result.group
                    : plain.substring(0, Math.min(plain.length(), LONGEST_NAME)).replaceFirst("^-|^$", "_") + "."
                            + UUID.nameUUIDFromBytes(result.group.getBytes(StandardCharsets.UTF_8))
                                    .toString()
                                    .substring(0, 13);
            Tasks.unpack(result.files, folder.resolve(name));
            result.facts.put("folder", name);
        }
        return result.facts;
    }
}
