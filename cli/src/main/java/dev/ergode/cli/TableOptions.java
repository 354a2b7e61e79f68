package dev.ergode.cli;

import dev.ergode.table.DecimalMark;
import dev.ergode.table.Table;
import java.nio.file.Path;
import org.apache.commons.cli.Option;

/** How to read a table. */
final class TableOptions {
    static final Option DECIMAL =
            Arguments.option("decimal", "MARK", "point or comma, if the table does not show which it uses.");

    private TableOptions() {}

    static Table read(Path file, Arguments arguments) {
        return Table.read(file, arguments.choice(DECIMAL, DecimalMark.class).orElse(null));
    }
}
