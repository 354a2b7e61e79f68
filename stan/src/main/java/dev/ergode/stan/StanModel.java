package dev.ergode.stan;

import dev.ergode.model.InputException;
import dev.ergode.model.InputFile;
import dev.ergode.model.Words;
import dev.ergode.stan.check.StatementChecker;
import dev.ergode.stan.ir.Program;
import dev.ergode.stan.ir.Type;
import dev.ergode.stan.syntax.Lexer;
import dev.ergode.stan.syntax.Node;
import dev.ergode.stan.syntax.Outdated;
import dev.ergode.stan.syntax.Parser;
import dev.ergode.stan.syntax.Source;
import dev.ergode.stan.syntax.Span;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A checked Stan program. Immutable. Every mistake in a program or its data is an {@link InputException}.
 *
 * {@snippet :
 * Fit fit = Sampler.nuts().sample(StanModel.compile(Path.of("model.stan")).with(StanData.read(Path.of("data.json"))));
 * }
 */
public final class StanModel {
    final Program program;
    final Consumer<String> printer;
    /** The program and then what it includes, in the order in which they were read. */
    final List<Source> sources;

    private final List<String> warnings;

    private StanModel(Program program, List<Source> sources, List<String> warnings, Consumer<String> printer) {
        this.program = program;
        this.sources = sources;
        this.warnings = warnings;
        this.printer = printer;
    }

    /** Any {@code #include} is looked for from the current folder. */
    public static StanModel compile(String text) {
        return compile(
                new Source("the program", text, false), (name, directive) -> include(name, directive, List.of()));
    }

    /** An {@code #include} is looked for beside the file that has it, beside the program, and then in these folders. */
    public static StanModel compile(Path file, Path... includeFolders) {
        List<Path> folders = new ArrayList<>(List.of(includeFolders));
        folders.addFirst(file.resolveSibling(""));
        return compile(read(file), (name, directive) -> include(name, directive, folders));
    }

    static StanModel compile(Source source, Lexer.Includer includer) {
        List<Source> sources = new ArrayList<>(List.of(source));
        Outdated outdated = new Outdated();
        Node tree = parse(source, outdated, (name, directive) -> {
            sources.add(includer.find(name, directive));
            return sources.getLast();
        });
        Program program = StatementChecker.program(tree, outdated);
        return new StanModel(program, sources, outdated.warnings(), line -> System.err.println(line));
    }

    private static Node parse(Source source, Outdated outdated, Lexer.Includer includer) {
        return new Parser(new Span(source, 0, source.text.length()), includer, outdated).program();
    }

    private static Source include(String name, Span directive, List<Path> folders) {
        try {
            Path beside = Path.of(directive.source.name).resolveSibling(name);
            return Stream.concat(Stream.of(beside), folders.stream().map(folder -> folder.resolve(name)))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .map(StanModel::read)
                    .orElseThrow(() -> directive.error(
                            "there is no file " + Words.quote(name) + " to include",
                            "Put it beside the program, or name its folder with --include."));
        } catch (InvalidPathException _) {
            throw directive.error("this is not the name of a file", "");
        }
    }

    private static Source read(Path file) {
        // What is not UTF-8 can only be in comments and strings.
        byte[] bytes = InputFile.bytes(file, Lexer.MAX_CHARACTERS >> 20);
        return new Source(file.toString(), new String(bytes, StandardCharsets.UTF_8), false);
    }

    /** At most one, about syntax that Stan has removed. */
    public List<String> warnings() {
        return warnings;
    }

    public boolean hasParameters() {
        return !program.section("parameters").globals().isEmpty();
    }

    /** Its variables by block, and the files that it includes, under the keys of {@code stanc --info}. */
    public Map<String, Object> outline() {
        Map<String, Object> outline = new LinkedHashMap<>();
        for (String block : List.of("data", "parameters", "transformed parameters", "generated quantities")) {
            Map<String, Object> variables = new LinkedHashMap<>();
            program.section(block).globals().forEach(global -> {
                Type type = global.variable().type();
                variables.put(
                        global.name(),
                        new TreeMap<>(Map.of("type", type.holdsInts() ? "int" : "real", "dimensions", type.rank())));
            });
            outline.put(block.equals("data") ? "inputs" : block, variables);
        }
        outline.put(
                "included_files",
                sources.stream()
                        .skip(1)
                        .map(source -> Path.of(source.name).toAbsolutePath().toString())
                        .toList());
        return outline;
    }

    /** Sends each line that the program prints here, from any thread, and not to standard error. */
    public StanModel printingTo(Consumer<String> lines) {
        return new StanModel(program, sources, warnings, lines);
    }

    /** Runs the transformed data, with a seed of 0 for any random numbers there, and compiles the rest to bytecode. */
    public StanPosterior with(StanData data) {
        return with(data, 0);
    }

    public StanPosterior with(StanData data, long seed) {
        return uncompiled(data, seed).compiled();
    }

    /** The same, but the density is compiled only if it is evaluated. That saves time where only draws are generated. */
    public StanPosterior uncompiled(StanData data, long seed) {
        return new StanPosterior(new Specialised(this, data, seed), true);
    }

    /** Gives the sources that were included, in order, to a program that is parsed again. */
    static Lexer.Includer replaying(List<Source> sources) {
        Deque<Source> included = new ArrayDeque<>(sources.subList(1, sources.size()));
        return (_, directive) -> Optional.ofNullable(included.poll())
                .orElseThrow(() -> directive.error("this file was not kept with the run", ""));
    }

    /** The text of one stage of the compiler. Those from {@link Stage#GRAPH} on need the data. */
    public String show(Stage stage, StanData data) {
        return switch (stage) {
            case SYNTAX ->
                parse(sources.getFirst(), new Outdated(), replaying(sources)).toString();
            case TYPED -> program.toString();
            default -> with(data).show(stage);
        };
    }
}
