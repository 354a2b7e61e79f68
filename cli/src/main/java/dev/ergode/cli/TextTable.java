package dev.ergode.cli;

import dev.ergode.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Columns of equal length, set flush right. */
final class TextTable {
    private final List<StringBuilder> lines = new ArrayList<>();

    void add(String heading, List<String> values) {
        List<String> cells = Stream.concat(Stream.of(heading), values.stream())
                .map(Words::printable)
                .toList();
        int width = cells.stream().mapToInt(String::length).max().orElse(0) + (lines.isEmpty() ? 0 : 2);
        for (int row = 0; row < cells.size(); row++) {
            if (row == lines.size()) {
                lines.add(new StringBuilder());
            }
            lines.get(row).repeat(' ', width - cells.get(row).length()).append(cells.get(row));
        }
    }

    @Override
    public String toString() {
        return String.join("\n", lines) + "\n";
    }
}
