package dev.ergode.table;

import dev.ergode.model.InputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column of a table. Each cell is a number or trimmed text; what a mixture means is for its user to say. */
public final class Column {
    private static final Set<String> MISSING = Set.of("", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n");
    private static final Set<String> MISSING_NUMBER = Set.of("?", ".", "-");

    final String heading;
    final NumberReader numberReader;
    String name;
    /** The refusal of a number that could be read in two ways, if there is one. */
    @Nullable
    InputException ambiguity;

    boolean probablyPoints;

    private final List<String> texts = new ArrayList<>();
    private final Map<String, Integer> codesByText = new HashMap<>();
    private double[] numbers = new double[16];
    /** For each row, 0 if it is a number and else 1 more than its index in the texts. Empty while all are numbers. */
    private int[] codes = new int[0];

    private byte[] lengths = new byte[16];
    private int size;
    private boolean hasNumber;

    Column(String heading, @Nullable DecimalMark mark) {
        this.heading = heading;
        this.name = heading;
        this.numberReader = new NumberReader(mark);
    }

    /** The heading, with a count after it if an earlier column has the same one. */
    public String name() {
        return name;
    }

    public boolean isNumber(int row) {
        return row >= codes.length || codes[row] == 0;
    }

    /** The cell's value, or NaN if it is text. */
    public double number(int row) {
        return numbers[row];
    }

    /** The cell's text, or the shortest plain spelling of its number. */
    public String text(int row) {
        return isNumber(row)
                ? BigDecimal.valueOf(numbers[row]).stripTrailingZeros().toPlainString()
                : texts.get(codes[row] - 1);
    }

    /** Whether the cell is empty, or holds one of the usual marks for a missing value. */
    public boolean isMissing(int row) {
        return !isNumber(row)
                && (MISSING.contains(text(row).toLowerCase(Locale.ROOT))
                        || (hasNumber && MISSING_NUMBER.contains(text(row))));
    }

    /** Whether every cell is a number. */
    public boolean isAllNumbers() {
        return texts.isEmpty();
    }

    boolean isBlank() {
        for (int row = 0; row < size; row++) {
            if (isNumber(row) || !text(row).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Whether two cells that are the same number can also have been the same text, unlike 01 and 1. */
    public boolean areSpeltAlike(int row, int other) {
        return lengths[row] == lengths[other];
    }

    void reserve(int rows) {
        if (rows > numbers.length) {
            numbers = Arrays.copyOf(numbers, rows);
            lengths = Arrays.copyOf(lengths, rows);
        }
    }

    void addNumber(double value, int length) {
        hasNumber = true;
        add(value, length);
    }

    private void add(double value, int length) {
        if (size == numbers.length) {
            reserve(size + size / 2);
        }
        lengths[size] = (byte) length;
        numbers[size++] = value;
    }

    void addText(String text) {
        add(Double.NaN, 0);
        if (codes.length < size) {
            codes = Arrays.copyOf(codes, numbers.length);
        }
        codes[size - 1] = codesByText.computeIfAbsent(text, fresh -> {
            texts.add(fresh);
            return texts.size();
        });
    }

    void settle(DecimalMark mark) {
        numberReader.settle(mark, numbers);
    }
}
