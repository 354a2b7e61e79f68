package dev.ergode.cmdstan;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** CmdStan's arguments. A {@code file} takes its meaning from the word before it, and is kept as {@code data.file} or {@code output.file}. */
final class Call {
    private static final int MOST_CHAINS = 1000;
    private static final List<String> METHODS =
            words("sample optimize laplace pathfinder generate_quantities log_prob");
    private static final Set<String> GROUPS =
            Set.of("data", "output", "random", "adapt", "hmc", "nuts", "lbfgs", "bfgs", "newton");
    private static final List<String> USED = words(
            "id seed data.file output.file init refresh sig_figs num_threads num_samples num_warmup save_warmup thin algorithm engine"
                    + " max_depth stepsize metric metric_file engaged delta num_chains jacobian save_iterations mode draws"
                    + " num_psis_draws num_paths num_draws psis_resample fitted_params constrained_params iter");
    /** These tune parts of CmdStan that Ergode does in its own way. */
    private static final List<String> IGNORED = words(
            "profile_file init_buffer window term_buffer gamma kappa t0 stepsize_jitter init_alpha tol_obj tol_rel_obj tol_grad"
                    + " tol_rel_grad tol_param history_size max_lbfgs_iters num_elbo_draws calculate_lp");

    /** What CmdStan has and Ergode lacks, with the way round. Such a setting passes while it is off. */
    private static final Map<String, String> LACKING = Map.of(
            "variational", "pathfinder is the nearest",
            "diagnose", "log_prob gives the gradient",
            "int_time", "use engine=nuts",
            "unconstrained_params", "give constrained_params",
            "diagnostic_file", "leave it, or save_latent_dynamics, out",
            "save_single_paths", "leave it out",
            "save_metric", "the output file has the metric's diagonal",
            "save_cmdstan_config", "the output file has the settings");

    final String method;
    private final Map<String, String> values;

    private Call(String method, Map<String, String> values) {
        this.method = method;
        this.values = values;
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    static Call parse(List<String> words) {
        Map<String, String> values = new HashMap<>();
        String method = "";
        String group = "";
        for (String word : words) {
            String[] parts = word.replaceFirst("^method=", "").split("=", 2);
            String key = parts[0].equals("file") ? group + ".file" : parts[0];
            if (parts.length == 1 && METHODS.contains(key)) {
                method = key;
            } else if (parts.length == 1 && GROUPS.contains(key)) {
                group = key;
            } else if (parts.length == 2 && (USED.contains(key) || IGNORED.contains(key))) {
                values.put(key, parts[1]);
            } else if (LACKING.containsKey(key)) {
                InputException.require(
                        parts.length == 2 && parts[1].matches("|0|false"),
                        "Ergode lacks CmdStan's " + key + "; " + LACKING.get(key));
            } else {
                throw new InputException(Words.quote(word) + " is not an argument that Ergode takes"
                        + Words.suggestion(key, USED).map(hint -> "; " + hint).orElse(""));
            }
        }
        InputException.require(
                !method.isEmpty(), "name a method, such as: sample data file=data.json output file=draws.csv");
        return new Call(method, values);
    }

    Optional<String> text(String key) {
        return Optional.ofNullable(values.get(key)).filter(text -> !text.isEmpty());
    }

    Path file(String key) {
        return Path.of(text(key).orElseThrow(() -> new InputException(method + " needs " + key + "=FILE")));
    }

    Optional<Double> number(String key) {
        try {
            return text(key).map(Double::valueOf);
        } catch (NumberFormatException e) {
            throw new InputException(
                    key + " takes a number, not " + Words.quote(text(key).orElse("")), e);
        }
    }

    int count(String key, int usual, int least) {
        double count = number(key).orElse((double) usual);
        InputException.require(
                count >= least && count == (int) count, key + " takes a whole number from " + least + " up");
        return (int) count;
    }

    /** The first of the choices is the usual one. */
    String choice(String key, String... choices) {
        String text = text(key).orElse(choices[0]);
        InputException.require(
                List.of(choices).contains(text),
                "Ergode takes " + key + "=" + String.join(" or ", choices) + ", not " + Words.quote(text));
        return text;
    }

    boolean flag(String key, boolean usual) {
        String text = text(key).orElse(Boolean.toString(usual));
        InputException.require(text.matches("[01]|true|false"), key + " takes 0 or 1, not " + Words.quote(text));
        return text.equals("1") || text.equals("true");
    }

    /** The numbers of the chains, or paths, that this process runs. */
    List<Integer> chains() {
        int first = count("id", 1, 0);
        int count = method.equals("pathfinder") ? count("num_paths", 4, 1) : count("num_chains", 1, 1);
        InputException.require(
                count <= MOST_CHAINS && first <= Integer.MAX_VALUE - count,
                "one process runs at most " + MOST_CHAINS + " chains, with ids below " + Integer.MAX_VALUE);
        return IntStream.range(first, first + count).boxed().toList();
    }

    /** Several chains read a numbered file each if the first has one, and else they share the file that was named. */
    Path input(String key, int chain) {
        Path file = file(key);
        return Files.exists(ofChain(file, chains().getFirst())) ? ofChain(file, chain) : file;
    }

    Path output() {
        Path file = Path.of(text("output.file").orElse("output"));
        return String.valueOf(file.getFileName()).contains(".") ? file : Path.of(file + ".csv");
    }

    /** Of several chains, each has its number before the ending of a file's name. */
    Path ofChain(Path file, int chain) {
        String name = String.valueOf(file.getFileName());
        return chains().size() == 1 ? file : file.resolveSibling(name.replaceFirst("(\\.[^.]*)?$", "_" + chain + "$1"));
    }
}
