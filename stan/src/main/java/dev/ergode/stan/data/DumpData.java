package dev.ergode.stan.data;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.stan.graph.Doubles;
import dev.ergode.stan.ir.Tensor;
import dev.ergode.stan.syntax.Source;
import dev.ergode.stan.syntax.Span;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the numbers in the files of R's dump and stan_rdump. Names and other attributes are passed over, so a factor is its codes. */
public final class DumpData {
    private static final String SPACE = "(?:\\s++|#.*+|\\ufeff)*+";
    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|'[^']*+'";
    private static final String WORD = "[-+]?+[\\p{L}\\w.]++(?:(?<=[\\da-f.][eEp])[-+]\\d++)?+";
    private static final Pattern TOKEN = Pattern.compile(SPACE + "(<-|" + QUOTED + "|" + WORD + "|\\S|\\z)");
    private static final Pattern EQUALS = Pattern.compile(SPACE + "=");
    private static final int MAX_IMPLIED = 10_000_000;

    private final Source source;
    private final Matcher matcher;
    private final Matcher equalsSign;
    private String token = "";
    private boolean missing;
    private double implied;

    private DumpData(Source source) {
        this.source = source;
        this.matcher = TOKEN.matcher(source.text);
        this.equalsSign = EQUALS.matcher(source.text);
    }

    public static Map<String, Entry> read(String text, String name) {
        DumpData reader = new DumpData(new Source(name, text, false));
        reader.advance();
        Map<String, Entry> fields = new LinkedHashMap<>();
        while (!reader.token.isEmpty()) {
            String variable = reader.advance().replaceAll("[\"`']", "");
            if (reader.token.equals("(")) {
                throw reader.error("expected <-, as R's dump writes after each name; the output of dput is not read");
            }
            if (!reader.accept("=")) {
                reader.expect("<-");
            }
            reader.missing = false;
            Tensor value = reader.accept("structure") ? reader.structure() : reader.sequence();
            fields.put(
                    variable,
                    reader.missing ? Entry.faulty(" has an NA, and Stan has no missing values") : new Entry(value, ""));
            reader.accept(";");
        }
        return fields;
    }

    private Tensor structure() {
        expect("(");
        Tensor value = sequence();
        while (accept(",")) {
            String attribute = advance();
            expect("=");
            if (attribute.equals("dim") || attribute.equals(".Dim")) {
                value = shaped(value.data, sequence().data);
            } else {
                skipAttribute();
            }
        }
        expect(")");
        return value;
    }

    private void skipAttribute() {
        for (int open = 0; !token.isEmpty() && (open > 0 || !(token.equals(",") || token.equals(")"))); advance()) {
            if (token.equals("\"integer64\"")) {
                throw error("the numbers of an integer64 are not its values; convert it with as.numeric");
            }
            open += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
        }
    }

    /** The numbers run by columns. */
    private Tensor shaped(double[] numbers, double[] sizes) {
        if (Arrays.stream(sizes).reduce(1, (a, b) -> a * b) != numbers.length
                || Arrays.stream(sizes).anyMatch(size -> size < 0 || size != (int) size)) {
            throw error("these dimensions do not hold " + Words.count(numbers.length, "number"));
        }
        return new Tensor(
                        IntStream.range(0, sizes.length)
                                .map(d -> (int) sizes[sizes.length - 1 - d])
                                .toArray(),
                        numbers)
                .transposed();
    }

    private Tensor sequence() {
        Doubles numbers = new Doubles();
        if (accept("integer") || accept("double") || accept("numeric")) {
            expect("(");
            double length = token.equals(")") ? 0 : number();
            imply(length);
            expect(")");
            return Tensor.vector(new double[(int) length]);
        }
        if (!accept("c")) {
            addRange(numbers);
            return numbers.size() == 1 ? Tensor.scalar(numbers.get(0)) : Tensor.vector(numbers.toArray());
        }
        expect("(");
        while (!accept(")")) {
            skipName();
            addRange(numbers);
            if (!token.equals(")")) {
                expect(",");
            }
        }
        return Tensor.vector(numbers.toArray());
    }

    private void skipName() {
        if (!token.isEmpty()
                && equalsSign.region(matcher.end(), source.text.length()).lookingAt()) {
            advance();
            advance();
        }
    }

    private void addRange(Doubles numbers) {
        double first = number();
        numbers.add(first);
        if (accept(":")) {
            double distance = number() - first;
            imply(Math.abs(distance) + 1);
            for (int i = 1; i <= Math.abs(distance); i++) {
                numbers.add(first + Math.signum(distance) * i);
            }
        }
    }

    /** A few characters can ask for any number of numbers. */
    private void imply(double count) {
        implied += count;
        if (!(count >= 0 && implied <= MAX_IMPLIED)) {
            throw error("the ranges and runs of zeros in a file may give from 0 to " + MAX_IMPLIED + " numbers in all");
        }
    }

    private double number() {
        boolean absent = token.equals("NA") || token.startsWith("NA_");
        missing |= absent;
        String plain = token.replace("TRUE", "1").replace("FALSE", "0").replace("L", "");
        try {
            double number = absent ? Double.NaN : Double.parseDouble(plain.endsWith("Inf") ? plain + "inity" : plain);
            advance();
            return number;
        } catch (NumberFormatException _) {
            throw error("expected a number, c(...) or structure(...), as R's dump writes");
        }
    }

    private String advance() {
        String taken = token;
        token = matcher.find() ? matcher.group(1) : "";
        return taken;
    }

    private boolean accept(String spelling) {
        return token.equals(spelling) && !advance().isEmpty();
    }

    private void expect(String spelling) {
        if (!accept(spelling)) {
            throw error("expected " + spelling);
        }
    }

    private InputException error(String cause) {
        int start = token.isEmpty() ? source.text.length() : matcher.start(1);
        return new Span(source, start, start + token.length()).error(cause, "");
    }
}
