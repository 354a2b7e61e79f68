package dev.ergode.benchmarks;

import dev.ergode.cli.Cluster;
import dev.ergode.cli.Main;
import dev.ergode.stan.StanData;
import dev.ergode.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Times library calls in one JVM, for {@code breadth.py}. The first argument is a file for the seconds, and each other
 * one the words of a command, which is a thin call into the library.
 */
public final class Calls {
    private Calls() {}

    public static void main(String[] arguments) throws IOException {
        List<String> seconds = new ArrayList<>();
        for (String call : List.of(arguments).subList(1, arguments.length)) {
            long began = System.nanoTime();
            make(call.split(" ", -1));
            seconds.add(Double.toString((System.nanoTime() - began) / 1e9));
        }
        Files.write(Path.of(arguments[0]), seconds);
    }

    private static void make(String[] words) {
        switch (words[0]) {
            case "read-table" -> Table.read(Path.of(words[1]));
            case "read-json" -> StanData.read(Path.of(words[1]));
            default -> {
                if (Main.runOn(Cluster.NONE, words) != 0) {
                    throw new IllegalStateException(String.join(" ", words) + " failed");
                }
            }
        }
    }
}
