package dev.ergode.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvReader.CsvReaderBuilder;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.ergode.model.InputFile;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;

/** The CSV parser as every table uses it, and its complaints in our words. */
final class Csv {
    static final int MAX_COLUMNS = 100_000;
    static final String SEPARATORS_HINT = "Between cells goes a comma, a semicolon, a tab or |, and not a space";

    private Csv() {}

    static Iterator<CsvRecord> records(char separator, InputStream in) {
        return reader(separator)
                .build(CsvRecordHandler.of(limits -> limits.maxFields(MAX_COLUMNS)), in)
                .iterator();
    }

    static CsvReaderBuilder reader(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    static RuntimeException explain(CsvParseException wrapper, Path file, long line) {
        return InputFile.unwrap(
                wrapper, complaint -> file + ", line " + line + " is not valid CSV: " + reword(complaint));
    }

    private static String reword(String complaint) {
        if (complaint.startsWith("The maximum buffer size")) {
            return "a cell is over 16 MB long, which is the limit. Is a quote left open?";
        }
        // The parser's own count of lines leaves out the plain ones before it started.
        return complaint.contains("after closing quote")
                ? "text follows a closing quote. " + SEPARATORS_HINT
                : complaint.replaceFirst(" \\(record starting at line \\d+\\)", "");
    }
}
