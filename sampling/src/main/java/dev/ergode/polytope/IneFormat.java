package dev.ergode.polytope;

import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.model.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The H-representation of cdd and lrs. A row b, −a stands for a · x ≤ b, or for a · x = b if a line "linearity" lists it. */
final class IneFormat {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?(/\\d++)?");

    private static final Pattern SPACES = Pattern.compile("\\s+");

    private record Word(String text, int line) {}

    private final String source;
    /** The counts of rows and of columns, and the type. */
    private final List<Word> head = new ArrayList<>();
    /** Those of the row being read. */
    private final List<Word> numbers = new ArrayList<>();

    private final List<Row> rows = new ArrayList<>();
    private final List<Word> linearity = new ArrayList<>();
    private int columns;

    private IneFormat(String source) {
        this.source = source;
    }

    static Polytope read(String text, String source) {
        for (String word : List.of("begin", "end")) {
            InputException.require(
                    Pattern.compile("(?im)^\\ufeff?\\h*+" + word + "(?!\\S)")
                            .matcher(text)
                            .find(),
                    source + " has no line \"" + word + "\"");
        }
        IneFormat file = new IneFormat(source);
        file.split(text.replace("\ufeff", "").lines().iterator());
        return file.polytope();
    }

    /** Outside the matrix, a line is a name, a comment or an option. Of those only two change what the rows mean. */
    private void split(Iterator<String> lines) {
        boolean begun = false;
        boolean ended = false;
        for (int i = 1; lines.hasNext(); i++) {
            int line = i;
            List<Word> words = Arrays.stream(SPACES.split(lines.next().strip()))
                    .map(text -> new Word(text, line))
                    .toList();
            String first = words.getFirst().text.toLowerCase(Locale.ROOT);
            if (begun && !ended) {
                ended = first.equals("end");
                // lrs writes stars for a count of rows that it does not know yet.
                boolean comment =
                        first.isEmpty() || first.startsWith("#") || (first.startsWith("*") && !first.equals("*****"));
                if (!ended && !comment) {
                    words.forEach(this::add);
                }
            } else if (List.of("linearity", "equality", "partial_enum").contains(first)) {
                require(
                        words.size() > 1 && count(words.get(1)) == words.size() - 2,
                        words.getFirst(),
                        "should be followed by a count, and that many row numbers");
                linearity.addAll(words.subList(2, words.size()));
            } else {
                require(!first.equals("v-representation"), words.getFirst(), "lists vertices; give the inequalities");
                require(!first.equals("nonnegative"), words.getFirst(), "is not read; write those rows out");
                begun |= first.equals("begin");
            }
        }
    }

    /** A row need not keep to one line. */
    private void add(Word word) {
        (columns == 0 ? head : numbers).add(word);
        if (columns == 0 && head.size() == 3) {
            readHead();
        } else if (columns > 0 && numbers.size() == columns) {
            rows.add(Row.ofDense(
                    "row " + (rows.size() + 1) + " (line " + numbers.getFirst().line + ")",
                    numbers.stream().skip(1).mapToDouble(each -> -number(each)).toArray(),
                    Double.NEGATIVE_INFINITY,
                    Polytope.limit(number(numbers.getFirst()))));
            numbers.clear();
        }
    }

    private void readHead() {
        require(
                declaredRows() <= Polytope.MAX_ROWS,
                head.getFirst(),
                "is more than " + Polytope.MAX_ROWS + " rows, the limit");
        columns = count(head.get(1));
        require(columns >= 2 && columns <= Polytope.MAX_VARIABLES + 1, head.get(1), "columns are too few or too many");
        require(
                head.get(2).text.matches("(?i)integer|rational|real"),
                head.get(2),
                "should be integer, rational or real");
    }

    private int declaredRows() {
        return head.getFirst().text.startsWith("*") ? rows.size() : count(head.getFirst());
    }

    private Polytope polytope() {
        InputException.require(columns > 0, source + ": after \"begin\" come the rows, the columns and a type");
        require(
                declaredRows() == rows.size() && numbers.isEmpty(),
                head.getFirst(),
                "rows of " + columns + " columns are not the " + ((long) rows.size() * columns + numbers.size())
                        + " numbers that follow");
        for (Word word : linearity) {
            require(count(word) >= 1 && count(word) <= rows.size(), word, "is not the number of a row");
            Row row = rows.get(count(word) - 1);
            rows.set(count(word) - 1, row.at(row.upper()));
        }
        return Polytope.of(source, Potential.numbered("x", columns - 1)).with(rows);
    }

    private int count(Word word) {
        require(word.text.matches("\\d{1,9}"), word, "is not a whole number");
        return Integer.parseInt(word.text);
    }

    private double number(Word word) {
        require(NUMBER.matcher(word.text).matches(), word, "is not a number");
        String[] parts = word.text.split("/", -1);
        return Double.parseDouble(parts[0]) / (parts.length > 1 ? Double.parseDouble(parts[1]) : 1);
    }

    private void require(boolean condition, Word word, String otherwise) {
        if (!condition) {
            throw new InputException(source + ", line " + word.line + ": " + Words.quote(word.text) + " " + otherwise);
        }
    }
}
