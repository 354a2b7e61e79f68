package dev.ergode.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Columns of equal length, for a terminal. */
public final class TextTable {
    private final List<StringBuilder> lines = new ArrayList<>();

    /** Adds a column that is set flush right. */
    public void add(String heading, List<String> values) {
        add(heading, values, false);
    }

    /** Adds one that is set flush left. */
    public void addLabels(String heading, List<String> labels) {
        add(heading, labels, true);
    }

    private void add(String heading, List<String> values, boolean left) {
        List<String> cells = Stream.concat(Stream.of(heading), values.stream())
                .map(Words::printable)
                .toList();
        int width = cells.stream().mapToInt(String::length).max().orElseThrow();
        String gap = lines.isEmpty() ? "" : "  ";
        for (int row = 0; row < cells.size(); row++) {
            if (row == lines.size()) {
                lines.add(new StringBuilder());
            }
            String cell = cells.get(row);
            String padding = " ".repeat(width - cell.length());
            lines.get(row).append(gap).append(left ? cell + padding : padding + cell);
        }
    }

    @Override
    public String toString() {
        return String.join("\n", lines) + "\n";
    }
}
