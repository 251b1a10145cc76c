package org.sal.modules.sigma.rules;

import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.modules.sigma.match.Condition;
import org.sal.modules.sigma.match.Glob;

/**
 * A rule's regular expression, which runs in linear time. It is slow all the same, so the literal texts that every match
 * must hold go to the automaton, and it runs only on values that have those.
 */
final class RegularExpression {
    private static final int MOST_STATES = 50_000;
    private static final int DEEPEST = 50;
    private static final Pattern COUNT = Pattern.compile("\\{([0-9]{1,6})(?:,([0-9]{0,6}))?}");
    private static final Pattern FLAGS = Pattern.compile("\\?(?:[a-zA-Z-]*:|P?<\\w+>|[a-zA-Z-]*(?=\\)))");
    private static final Pattern LONG_ESCAPE =
            Pattern.compile("[xpP]\\{[^}]*}|x..|[pP].|[0-7]{1,3}|Q.*?(?:\\\\E|$)", Pattern.DOTALL);

    private final String field;
    private final String source;
    private final int line;
    private int at;

    /** What a part needs of a value, and about how many states it has. */
    private record Part(Condition needs, long states) {}

    private RegularExpression(String field, String source, int line) {
        this.field = field;
        this.source = source;
        this.line = line;
    }

    /** {@code flags} has any of the letters i, m and s. */
    static Condition condition(String field, String source, String flags, int line) {
        Condition needs = new RegularExpression(field, source, line).alternatives(0).needs;
        com.google.re2j.Pattern pattern;
        try {
            pattern = com.google.re2j.Pattern.compile(flags.isEmpty() ? source : "(?" + flags + ")" + source);
        } catch (PatternSyntaxException wrong) {
            throw new BadRule(
                    line,
                    "the regular expression " + BadRule.quoted(source) + " cannot be run: " + wrong.getDescription()
                            + " at " + BadRule.quoted(wrong.getPattern())
                            + "; Sigma has no look-arounds or back-references");
        }
        Predicate<String> finds = text -> pattern.matcher(text).find();
        Condition found = Condition.all(List.of(needs, new Condition.Passes(field, value -> finds.test(value.text()))));
        // An empty value is stored as an absent one, so that is what ^$ asks for.
        boolean asksForEmpty = !field.isEmpty() && finds.test("") && !finds.test("\u0001");
        return asksForEmpty ? Condition.any(List.of(found, new Condition.Not(new Condition.Present(field)))) : found;
    }

    private Part alternatives(int depth) {
        List<Condition> options = new ArrayList<>();
        long states = 0;
        do {
            Part option = sequence(depth);
            options.add(option.needs);
            states += option.states;
        } while (take('|'));
        if (states > MOST_STATES) {
            throw tooLarge();
        }
        return new Part(options.contains(Condition.ALWAYS) ? Condition.ALWAYS : Condition.any(options), states);
    }

    private Part sequence(int depth) {
        List<Condition> needs = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        long states = 0;
        while (at < source.length() && source.charAt(at) != '|' && source.charAt(at) != ')') {
            int literal = literal();
            Part atom = literal >= 0 ? new Part(Condition.ALWAYS, 1) : other(depth);
            int before = at;
            int[] repeats = repeats();
            if (literal >= 0 && repeats[0] > 0) {
                run.appendCodePoint(literal);
            }
            if (literal < 0 || at > before) {
                endRun(run, needs);
            }
            if (repeats[0] > 0) {
                needs.add(atom.needs);
            }
            states += atom.states * repeats[1];
        }
        endRun(run, needs);
        return new Part(Condition.all(needs), states);
    }

    /** Nearly every value has a given letter or space. */
    private void endRun(StringBuilder run, List<Condition> needs) {
        if (run.length() > 1 || run.chars().anyMatch(c -> c != ' ' && !Character.isLetterOrDigit(c))) {
            needs.add(new Condition.Text(field, List.of(Glob.containing(run.toString()))));
        }
        run.setLength(0);
    }

    /** Takes a character that stands for itself, or returns -1. One beyond 16 bits has a case that the automaton cannot ignore. */
    private int literal() {
        char c = source.charAt(at);
        if (c == '\\'
                && at + 1 < source.length()
                && source.charAt(at + 1) < 128
                && !Character.isLetterOrDigit(source.charAt(at + 1))) {
            at += 2;
            return source.charAt(at - 1);
        }
        return "\\[(.^$*+?{".indexOf(c) >= 0 || c >= Character.MIN_SURROGATE ? -1 : source.charAt(at++);
    }

    private Part other(int depth) {
        if (take('(')) {
            if (depth == DEEPEST) {
                throw tooLarge();
            }
            take(FLAGS);
            Part group = alternatives(depth + 1);
            take(')');
            return new Part(group.needs, group.states + 1);
        }
        if (take('[')) {
            skipClass();
        } else if (!take('\\') || take(LONG_ESCAPE) == null) {
            at++;
        }
        return new Part(Condition.ALWAYS, 1);
    }

    private void skipClass() {
        take('^');
        take(']');
        while (at < source.length() && !take(']')) {
            int named = source.startsWith("[:", at) ? source.indexOf(":]", at) : -1;
            at = named > 0 ? named + 2 : at + (source.charAt(at) == '\\' ? 2 : 1);
        }
    }

    /** Takes a quantifier, and returns how often the atom must occur and how often it is copied. */
    private int[] repeats() {
        Matcher count = take(COUNT);
        int[] repeats = {1, 1};
        if (count != null) {
            repeats[0] = Integer.parseInt(count.group(1));
            repeats[1] = Math.max(
                    1,
                    count.group(2) == null || count.group(2).isEmpty() ? repeats[0] : Integer.parseInt(count.group(2)));
        } else if (take('*') || take('?')) {
            repeats[0] = 0;
        } else if (!take('+')) {
            return repeats;
        }
        take('?');
        return repeats;
    }

    private boolean take(char c) {
        boolean there = at < source.length() && source.charAt(at) == c;
        at += there ? 1 : 0;
        return there;
    }

    private @Nullable Matcher take(Pattern pattern) {
        Matcher matcher = pattern.matcher(source).region(Math.min(at, source.length()), source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private BadRule tooLarge() {
        return new BadRule(
                line,
                "the regular expression " + BadRule.quoted(source) + " is nested over " + DEEPEST
                        + " levels or has over " + Words.count(MOST_STATES, "part")
                        + " with its repeats, which are the limits");
    }
}
