package dev.ergode.export;

import dev.ergode.draws.Draws;
import dev.ergode.draws.StanCsv;
import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import dev.ergode.sampling.Fit;
import dev.ergode.space.Domain;
import dev.ergode.store.WholeFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** GetDist's plain chains: a weight, minus the log posterior, and then the parameters. */
final class GetDist {
    private static final String NAMES = ".paramnames";

    private GetDist() {}

    static List<String> write(Fit fit, Map<String, Domain.Range> bounds, Path root) {
        Draws draws = fit.draws();
        // GetDist would pool any further chain with these.
        Path extra = beside(root, "_" + (draws.chains() + 1) + ".txt");
        InputException.require(
                !Files.exists(extra), extra + " is from another export; delete it, or choose another name");
        BitSet leftOut = notFinite(draws);
        writeChains(draws, 0, leftOut, root);
        List<String> names = Words.columnNames(fit.labels());
        StringBuilder parameters = new StringBuilder();
        StringBuilder ranges = new StringBuilder();
        for (int i = leftOut.nextClearBit(0); i < names.size(); i = leftOut.nextClearBit(i + 1)) {
            boolean derived = i >= names.size() - fit.generated();
            parameters.append(names.get(i) + (derived ? "*" : "") + "\t"
                    + latex(fit.labels().get(i)) + "\n");
            Domain.Range range = bounds.get(fit.labels().get(i));
            if (range != null) {
                ranges.append(names.get(i) + " " + bound(range.low()) + " " + bound(range.high()) + "\n");
            }
        }
        WholeFile.write(beside(root, ".ranges"), ranges.toString());
        WholeFile.write(beside(root, ".properties.ini"), "burn_removed=T\n");
        WholeFile.write(beside(root, NAMES), parameters.toString());
        return leftOut.stream().mapToObj(fit.labels()::get).toList();
    }

    /** GetDist takes whatever chains it finds. So none is put in place until all are written, and meanwhile the names are absent. */
    private static void writeChains(Draws draws, int chain, BitSet leftOut, Path root) {
        WholeFile.replace(beside(root, "_" + (chain + 1) + ".txt"), unfinished -> {
            writeChain(draws, chain, leftOut, unfinished);
            if (chain + 1 < draws.chains()) {
                writeChains(draws, chain + 1, leftOut, root);
            } else {
                Files.deleteIfExists(beside(root, NAMES));
            }
        });
    }

    private static void writeChain(Draws draws, int chain, BitSet leftOut, Path file) throws IOException {
        int density = draws.columns().indexOf("lp__");
        int first = draws.firstVariable();
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            draws.forEachRow(chain, (row, _) -> {
                out.append("1 ").append(StanCsv.number(density < 0 ? 0 : 0 - row[density]));
                for (int i = leftOut.nextClearBit(0); first + i < row.length; i = leftOut.nextClearBit(i + 1)) {
                    out.append(' ').append(StanCsv.number(row[first + i]));
                }
                out.append('\n');
            });
            if (out.checkError()) {
                throw new IOException("cannot write " + file);
            }
        }
    }

    private static BitSet notFinite(Draws draws) {
        BitSet variables = new BitSet();
        for (int chain = 0; chain < draws.chains(); chain++) {
            draws.forEachRow(chain, (row, _) -> {
                for (int i = draws.firstVariable(); i < row.length; i++) {
                    if (!Double.isFinite(row[i])) {
                        variables.set(i - draws.firstVariable());
                    }
                }
            });
        }
        return variables;
    }

    /** A label is typeset, so whatever TeX or GetDist would act on is left out of it. */
    private static String latex(String label) {
        return "\\mathrm{"
                + label.replaceAll("[^\\p{L}\\p{N}.,:=+()\\[\\]/_-]", " ")
                        .replace("_", "\\_")
                        .replace(" ", "\\ ") + "}";
    }

    private static String bound(double value) {
        return Double.isFinite(value) ? Double.toString(value) : "N";
    }

    private static Path beside(Path root, String ending) {
        return root.resolveSibling(root.getFileName() + ending);
    }
}
