package org.sal.modules.intel;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a STIX pattern as alternatives, each of which is some comparisons that must all hold. An alternative is taken if one value
 * decides it: alone, with a port, or as a hash, which names a file whatever else is said of that. Any other would match too much.
 */
final class StixPattern {
    private static final Pattern TOKEN = Pattern.compile(
            "\\s*+([\\[\\](),]|[=!<>]++|[a-z]?'(?:[^'\\\\]++|\\\\.)*+'|[\\w-]++:(?:[\\w.-]++|'[^']*+'|\\[[*0-9]*+])++|[\\w.+-]++)");
    private static final int MOST_ALTERNATIVES = 100_000;
    private static final int DEEPEST = 32;

    private final List<String> tokens = new ArrayList<>();
    private int at;

    /** {@code value} is null if the operator is none that names a value. */
    private record Term(String path, @Nullable String value) {}

    private static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private StixPattern(String pattern) {
        Matcher token = TOKEN.matcher(pattern);
        for (int from = 0; from < pattern.length(); from = token.end()) {
            if (!token.region(from, pattern.length()).lookingAt()) {
                throw new Malformed();
            }
            tokens.add(token.group(1));
        }
    }

    static void read(String pattern, Feed feed, long until, Indicator.Context context, String place) {
        List<List<Term>> alternatives;
        try {
            StixPattern parser = new StixPattern(pattern);
            alternatives = parser.either(0);
            if (parser.at < parser.tokens.size()) {
                throw new Malformed();
            }
        } catch (Malformed wrong) {
            feed.passOver("not understood", place);
            return;
        }
        for (List<Term> terms : alternatives) {
            List<Term> told = terms.stream()
                    .filter(term -> !term.path.endsWith("_ref.type") && !term.path.contains(":protocols"))
                    .toList();
            List<Term> hashes = told.stream()
                    .filter(term -> term.value != null && isHash(term.path))
                    .toList();
            List<Term> ports = told.stream()
                    .filter(term ->
                            term.path.endsWith("_port") && term.value != null && term.value.matches("[0-9]{1,5}"))
                    .toList();
            List<Term> rest =
                    told.stream().filter(term -> !ports.contains(term)).toList();
            boolean oneFile = !hashes.isEmpty() && told.stream().noneMatch(term -> term.path.isEmpty());
            if (!oneFile && (rest.size() != 1 || ports.size() > 1)) {
                feed.passOver("needing several values or events at once", place);
                continue;
            }
            for (Term term : oneFile ? hashes : rest) {
                Function<String, @Nullable Observable> reading = readingOf(term.path);
                if (reading == null || term.value == null) {
                    feed.passOver("of other types or operators", place);
                } else {
                    feed.add(
                            term.value,
                            reading,
                            oneFile || ports.isEmpty()
                                    ? Indicator.ANY_PORT
                                    : Integer.parseInt(requireNonNull(ports.get(0).value)),
                            until,
                            context,
                            place);
                }
            }
        }
    }

    private static boolean isHash(String path) {
        return path.contains("hashes.") && !path.matches(".*(ssdeep|tlsh).*");
    }

    private static @Nullable Function<String, @Nullable Observable> readingOf(String path) {
        if (isHash(path)) {
            return Observable::hash;
        }
        return switch (path) {
            case "ipv4-addr:value", "ipv6-addr:value" -> Observable::network;
            case "domain-name:value", "hostname:value" -> Observable::domain;
            case "url:value" -> Observable::url;
            case "email-addr:value", "email-message:from_ref.value", "email-message:sender_ref.value" ->
                Observable::email;
            case "network-traffic:dst_ref.value", "network-traffic:src_ref.value" -> Observable::guess;
            default -> null;
        };
    }

    private List<List<Term>> either(int depth) {
        List<List<Term>> alternatives = new ArrayList<>();
        do {
            alternatives.addAll(both(depth));
            require(alternatives.size() <= MOST_ALTERNATIVES);
        } while (take("OR"));
        return alternatives;
    }

    private List<List<Term>> both(int depth) {
        List<List<Term>> alternatives = qualified(depth);
        while (take("AND") || take("FOLLOWEDBY")) {
            // Between observations it asks for two things, and a hash decides only its own.
            boolean observations = tokens.get(at - 2).equals("]");
            List<List<Term>> others = qualified(depth);
            require((long) alternatives.size()
                            * others.size()
                            * (alternatives.get(0).size() + others.get(0).size())
                    <= MOST_ALTERNATIVES);
            List<Term> joint = observations ? List.of(new Term("", null)) : List.of();
            alternatives = alternatives.stream()
                    .flatMap(one -> others.stream()
                            .map(other -> Stream.of(one, joint, other)
                                    .flatMap(List::stream)
                                    .toList()))
                    .toList();
        }
        return alternatives;
    }

    private List<List<Term>> qualified(int depth) {
        require(depth < DEEPEST);
        if (!take("(") && !take("[")) {
            return comparison();
        }
        List<List<Term>> inner = either(depth + 1);
        require(take(")") || take("]"));
        while (take("WITHIN") || take("REPEATS") || take("START")) {
            boolean narrows = !tokens.get(at - 1).equalsIgnoreCase("WITHIN");
            at += tokens.get(at - 1).equalsIgnoreCase("START") ? 3 : 2;
            require(at <= tokens.size());
            inner = narrows ? List.of(List.of(new Term("", null), new Term("", null))) : inner;
        }
        return inner;
    }

    private List<List<Term>> comparison() {
        boolean exists = take("EXISTS");
        String path = next().replace("'", "").toLowerCase(Locale.ROOT);
        require(path.contains(":"));
        if (exists) {
            return List.of(List.of(new Term(path, null)));
        }
        boolean negated = take("NOT");
        String operator = next().toUpperCase(Locale.ROOT);
        List<String> values = new ArrayList<>();
        boolean several = take("(");
        do {
            String literal = next();
            values.add(
                    literal.startsWith("'")
                            ? literal.substring(1, literal.length() - 1).replaceAll("\\\\(.)", "$1")
                            : literal);
        } while (several && take(","));
        require(!several || take(")"));
        return !negated && Set.of("=", "==", "IN", "ISSUBSET").contains(operator)
                ? values.stream().map(value -> List.of(new Term(path, value))).toList()
                : List.of(List.of(new Term(path, null)));
    }

    private String next() {
        require(at < tokens.size());
        return tokens.get(at++);
    }

    private boolean take(String token) {
        boolean there = at < tokens.size() && tokens.get(at).equalsIgnoreCase(token);
        at += there ? 1 : 0;
        return there;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new Malformed();
        }
    }
}
