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

/** Reads the files of R's dump and stan_rdump, as far as the CmdStan guide describes them. */
public final class DumpData {
    private static final Pattern TOKEN = Pattern.compile(
            "(?:\\s++|#.*+|\\ufeff)*+(<-|[\"`'][\\w.]++[\"`']|[-+]?+[\\w.]++(?:(?<=[\\d.][eE])[-+]\\d++)?+|\\S|\\z)");
    private static final int MAX_RANGE = 100_000_000;

    private final Source source;
    private final Matcher matcher;
    private String token = "";
    private boolean missing;

    private DumpData(Source source) {
        this.source = source;
        this.matcher = TOKEN.matcher(source.text);
    }

    public static Map<String, Entry> read(String text, String name) {
        DumpData reader = new DumpData(new Source(name, text, false));
        reader.advance();
        Map<String, Entry> fields = new LinkedHashMap<>();
        while (!reader.token.isEmpty()) {
            String variable = reader.advance().replaceAll("[\"`']", "");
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

    /** The numbers run by columns. */
    private Tensor structure() {
        expect("(");
        double[] numbers = sequence().data;
        expect(",");
        if (!accept("dim")) {
            expect(".Dim");
        }
        expect("=");
        double[] sizes = sequence().data;
        if (Arrays.stream(sizes).reduce(1, (a, b) -> a * b) != numbers.length
                || Arrays.stream(sizes).anyMatch(size -> size < 0 || size != (int) size)) {
            throw error("these dimensions do not hold " + Words.count(numbers.length, "number"));
        }
        expect(")");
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
            expect(")");
            return Tensor.vector(new double[Math.clamp((long) length, 0, MAX_RANGE)]);
        }
        if (!accept("c")) {
            addRange(numbers);
            return numbers.size() == 1 ? Tensor.scalar(numbers.get(0)) : Tensor.vector(numbers.toArray());
        }
        expect("(");
        while (!accept(")")) {
            addRange(numbers);
            if (!token.equals(")")) {
                expect(",");
            }
        }
        return Tensor.vector(numbers.toArray());
    }

    private void addRange(Doubles numbers) {
        double first = number();
        numbers.add(first);
        double last = accept(":") ? number() : first;
        if (Math.abs(last - first) + numbers.size() > MAX_RANGE) {
            throw error("a variable with a range may have at most " + MAX_RANGE + " numbers");
        }
        for (int i = 1; i <= Math.abs(last - first); i++) {
            numbers.add(first + Math.signum(last - first) * i);
        }
    }

    private double number() {
        missing |= token.equals("NA") || token.startsWith("NA_");
        String plain = token.replace("TRUE", "1").replace("FALSE", "0").replace("L", "");
        try {
            double number = plain.startsWith("NA")
                    ? Double.NaN
                    : Double.parseDouble(plain.endsWith("Inf") ? plain + "inity" : plain);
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
