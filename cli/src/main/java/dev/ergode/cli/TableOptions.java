package dev.ergode.cli;

import dev.ergode.table.DecimalMark;
import dev.ergode.table.Table;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read a table. */
final class TableOptions {
    @Option(
            names = "--decimal",
            paramLabel = "MARK",
            description = "point or comma, where the table does not show which it uses.")
    private @Nullable DecimalMark mark;

    Table read(Path file) {
        return Table.read(file, mark);
    }
}
