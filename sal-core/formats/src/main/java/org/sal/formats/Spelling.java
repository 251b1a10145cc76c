package org.sal.formats;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.sal.api.Words;

/** Finds what a user probably meant. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 80;

    private Spelling() {}

    /** Such as {@code " Did you mean gap?"}, or nothing if no name is near. */
    public static String suggestion(String written, Collection<String> names) {
        String wanted = Words.shorten(written.toLowerCase(Locale.ROOT), LONGEST_COMPARED);
        ToIntFunction<String> distance =
                name -> distance(wanted, Words.shorten(name.toLowerCase(Locale.ROOT), LONGEST_COMPARED));
        return names.stream()
                .filter(name -> distance.applyAsInt(name) <= Math.max(2, wanted.length() / 3))
                .min(Comparator.comparingInt(distance).thenComparing(Comparator.naturalOrder()))
                .map(name -> " Did you mean " + name + "?")
                .orElse("");
    }

    private static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < b.length(); j++) {
                int replace = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replace, Math.min(row[j], row[j + 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
