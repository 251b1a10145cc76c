package org.sal.modules.sigma.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Column;
import org.sal.api.Value;

/**
 * All patterns that some rules have for one field. One pass over a value tells which of their tests it passes.
 *
 * <p>The automaton looks for the end of each pattern's longest stretch without wildcards, and the pattern is then checked.
 */
final class PatternIndex {
    private static final int NEEDLE = 10;

    /** With more patterns than this, needles are half as long, or the table would outgrow the heap. */
    private static final int MANY = 20_000;

    /** Numbers, times and flags are spelt with these. */
    private static final String NO_WORD = "0123456789 :.,+-/tzruefals" + Glob.ANY + Glob.ONE + Glob.DASH;

    private final Indexed[] patterns;
    private final int[] withoutNeedle;
    private final int tests;
    private final Automaton automaton;
    private final boolean needsWords;

    /** A pattern whose longest stretch lies from {@code from} to {@code to}. If that is all of it, its place decides. */
    private static final class Indexed {
        final Glob glob;
        final int[] tests;
        final boolean oneStretch;
        int from;
        int to;

        Indexed(Glob glob, List<Integer> tests) {
            this.glob = glob;
            this.tests = tests.stream().mapToInt(Integer::intValue).toArray();
            String tokens = glob.tokens();
            for (int start = 0, at = 0; at <= tokens.length(); at++) {
                if (at == tokens.length() || tokens.charAt(at) == Glob.ANY || tokens.charAt(at) == Glob.ONE) {
                    if (at - start > to - from) {
                        from = start;
                        to = at;
                    }
                    start = at + 1;
                }
            }
            oneStretch =
                    (tokens.substring(0, from) + tokens.substring(to)).chars().allMatch(c -> c == Glob.ANY);
        }

        boolean endsAt(char[] text, int length, int end) {
            int start = end - (to - from);
            return (from == 0 ? start == 0 : start >= 0)
                    && (to < glob.tokens().length() || end == length)
                    && glob.standsAt(from, to, text, start);
        }
    }

    /** A test is known by its place in the list, and passes if any of its patterns matches. */
    PatternIndex(List<List<Glob>> patternsOfTest) {
        tests = patternsOfTest.size();
        Map<Glob, List<Integer>> testsOf = new LinkedHashMap<>();
        for (int test = 0; test < tests; test++) {
            for (Glob glob : patternsOfTest.get(test)) {
                testsOf.computeIfAbsent(glob, unseen -> new ArrayList<>(1)).add(test);
            }
        }
        patterns = testsOf.entrySet().stream()
                .map(entry -> new Indexed(entry.getKey(), entry.getValue()))
                .toArray(Indexed[]::new);
        int longest = patterns.length > MANY ? NEEDLE / 2 : NEEDLE;
        automaton = new Automaton(Stream.of(patterns)
                .map(pattern ->
                        pattern.glob.tokens().substring(Math.max(pattern.from, pattern.to - longest), pattern.to))
                .toList());
        withoutNeedle = IntStream.range(0, patterns.length)
                .filter(i -> patterns[i].from == patterns[i].to)
                .toArray();
        needsWords = testsOf.keySet().stream()
                .allMatch(glob -> Glob.fold(glob.tokens()).chars().anyMatch(c -> NO_WORD.indexOf(c) < 0));
    }

    int tests() {
        return tests;
    }

    /** Whether no number, time or flag can pass any test. */
    boolean needsWords() {
        return needsWords;
    }

    /** Searches values for one thread, and keeps the answers side by side. */
    final class Search implements Automaton.Listener {
        /** Where the answer for a value that passes no test lies. */
        static final int NONE = 1;

        private final int[] patternDone = new int[patterns.length];
        private final int[] testDone = new int[tests];
        private int turn;
        private char[] text = new char[1024];
        private int length;

        /** Each answer is the tests that passed, and then -1. None starts at 0. */
        int[] answers = {-1, -1};

        private int used = answers.length;

        /** Where the value's answer starts. */
        int answer(Column column, int id) {
            int start = used;
            length = column.copyText(id, text);
            if (length >= 0) {
                search();
            } else {
                for (Value item : column.value(id).items()) {
                    String whole = item.text();
                    length = whole.length();
                    text = length > text.length ? new char[2 * length] : text;
                    whole.getChars(0, length, text, 0);
                    search();
                }
            }
            if (used == start) {
                return NONE;
            }
            add(-1);
            return start;
        }

        private void search() {
            turn++;
            automaton.scan(text, length, this);
            for (int pattern : withoutNeedle) {
                if (patterns[pattern].glob.matches(text, length)) {
                    pass(patterns[pattern]);
                }
            }
        }

        @Override
        public void found(int needle, int end) {
            if (patternDone[needle] != turn) {
                Indexed pattern = patterns[needle];
                boolean matches =
                        pattern.oneStretch ? pattern.endsAt(text, length, end) : pattern.glob.matches(text, length);
                if (matches) {
                    pass(pattern);
                }
                if (matches || !pattern.oneStretch) {
                    patternDone[needle] = turn;
                }
            }
        }

        private void pass(Indexed pattern) {
            for (int test : pattern.tests) {
                if (testDone[test] != turn) {
                    testDone[test] = turn;
                    add(test);
                }
            }
        }

        private void add(int number) {
            if (used == answers.length) {
                answers = Arrays.copyOf(answers, 4 * used);
            }
            answers[used++] = number;
        }
    }
}
