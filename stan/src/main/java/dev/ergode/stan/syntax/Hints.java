package dev.ergode.stan.syntax;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Guesses at what a misspelt name was meant to be. */
public final class Hints {
    private static final int LONGEST = 60;

    private Hints() {}

    /** Asks after the candidate that is the fewest slips of the fingers away, or says nothing if none is near. */
    public static String nearest(String name, Collection<String> candidates) {
        String best = "";
        int fewest = Math.min(name.length() / 3 + 1, 3) + (name.length() > 1 ? 1 : 0);
        for (String candidate : name.length() > LONGEST ? List.<String>of() : candidates) {
            if (Math.abs(candidate.length() - name.length()) < fewest && !candidate.contains("__")) {
                int slips = slips(name.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
                best = slips < fewest ? candidate : best;
                fewest = Math.min(slips, fewest);
            }
        }
        return best.isEmpty() ? "" : "Did you mean " + best + "?";
    }

    /** The edit distance, in which swapping two neighbours is one edit. */
    private static int slips(String a, String b) {
        int[][] table = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    table[i][j] = i + j;
                    continue;
                }
                int changed = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                boolean swapped =
                        i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1);
                table[i][j] = Math.min(
                        Math.min(changed, swapped ? table[i - 2][j - 2] + 1 : changed),
                        Math.min(table[i - 1][j], table[i][j - 1]) + 1);
            }
        }
        return table[a.length()][b.length()];
    }
}
