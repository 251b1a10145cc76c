package org.sal.modules.sigma.rules;

import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.modules.sigma.match.Condition;
import org.sal.modules.sigma.match.Glob;

/**
 * A rule's regular expression, which runs in linear time. It is slow all the same, so it runs only on values that have the literal
 * texts of every match, are long enough, and fit its {@link Outline}.
 */
final class RegularExpression {
    private static final int MOST_STATES = 50_000;
    private static final int DEEPEST = 50;
    private static final Pattern COUNT = Pattern.compile("\\{([0-9]{1,6})(,[0-9]{0,6})?}");
    private static final Pattern FLAGS = Pattern.compile("\\?(?:[a-zA-Z-]*:|P?<\\w+>)");
    private static final Pattern ONLY_FLAGS = Pattern.compile("\\(\\?[a-zA-Z-]*\\)");
    private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");
    private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[AbBz]");
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:[xpP]\\{[^}]*}|x..|[pP].|[0-7]{1,3}|.)", Pattern.DOTALL);

    /** After these a quantifier belongs to another atom than it seems to. */
    private static final Pattern TRICKY = Pattern.compile("\\\\Q|\\(\\?[a-zA-Z-]*\\)[*+?{]|\\{0[0-9]|\\{[0-9]+,0[0-9]");

    private final String field;
    private final String source;
    private final int line;
    private int at;
    private boolean cannotBeFolded;

    /** What a part needs of a value, about how many states it has, and the length of its shortest match. */
    private record Part(Condition needs, long states, long shortest, Outline.Piece piece) {}

    /** {@code most} is -1 for any number. */
    private record Count(int least, int most) {}

    private RegularExpression(String field, String source, int line) {
        this.field = field;
        this.source = source;
        this.line = line;
    }

    /** {@code flags} has any of the letters i, m and s. */
    static Condition condition(String field, String source, String flags, int line) {
        RegularExpression expression = new RegularExpression(field, source, line);
        Part whole = expression.alternatives(0);
        boolean tricky = TRICKY.matcher(source).find();
        if ((flags.contains("i") || IGNORES_CASE.matcher(source).find())
                && (expression.cannotBeFolded || (tricky && EndlessFolding.threatens(source)))) {
            throw new BadRule(
                    line,
                    "the regular expression " + BadRule.quoted(source) + " cannot ignore the case of "
                            + EndlessFolding.LETTERS + "; leave them out, also of ranges");
        }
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
        Condition found = tricky
                ? new Condition.Passes(field, value -> finds.test(value.text()))
                : Condition.all(List.of(whole.needs, new Condition.Passes(field, filtered(whole, finds))));
        // An empty value is stored as an absent one, so that is what ^$ asks for.
        boolean asksForEmpty = !field.isEmpty() && finds.test("") && !finds.test("\u0001");
        return asksForEmpty ? Condition.any(List.of(found, new Condition.Not(new Condition.Present(field)))) : found;
    }

    /** Most expressions never get to run, so an outline is drawn on first use. */
    private static Predicate<Value> filtered(Part whole, Predicate<String> finds) {
        AtomicReference<@Nullable Outline> drawn = new AtomicReference<>();
        return value -> {
            Outline outline = drawn.get();
            if (outline == null) {
                outline = new Outline(whole.piece);
                drawn.set(outline);
            }
            String text = value.text();
            return text.length() >= whole.shortest && outline.mayMatch(text) && finds.test(text);
        };
    }

    private Part alternatives(int depth) {
        List<Part> options = new ArrayList<>();
        do {
            options.add(sequence(depth));
        } while (take('|'));
        long states = 1 + options.stream().mapToLong(Part::states).sum();
        if (states > MOST_STATES) {
            throw tooLarge();
        }
        List<Condition> needs = options.stream().map(Part::needs).toList();
        return new Part(
                needs.contains(Condition.ALWAYS) ? Condition.ALWAYS : Condition.any(needs),
                states,
                options.stream().mapToLong(Part::shortest).min().orElseThrow(),
                Outline.either(options.stream().map(Part::piece).toList()));
    }

    private Part sequence(int depth) {
        List<Condition> needs = new ArrayList<>();
        List<Outline.Piece> pieces = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        long states = 0;
        long shortest = 0;
        while (at < source.length() && source.charAt(at) != '|' && source.charAt(at) != ')') {
            int start = at;
            int literal = literal();
            Part atom = literal >= 0 ? character(source.substring(start, at)) : other(depth);
            Count count = count();
            if (literal >= 0 && count.least > 0) {
                run.append((char) literal);
            }
            if (literal < 0 || count.least != 1 || count.most != 1) {
                endRun(run, needs);
            }
            if (count.least > 0) {
                needs.add(atom.needs);
            }
            pieces.add(
                    Outline.repeated(atom.piece, count.least, count.most < 0 || count.most > Math.max(1, count.least)));
            states += atom.states * Math.max(1, Math.max(count.least, count.most));
            shortest += atom.shortest * count.least;
        }
        endRun(run, needs);
        return new Part(Condition.all(needs), states, shortest, Outline.sequence(pieces));
    }

    /** Nearly every value has a given letter or space. */
    private void endRun(StringBuilder run, List<Condition> needs) {
        if (run.length() > 1 || run.chars().anyMatch(c -> c != ' ' && !Character.isLetterOrDigit(c))) {
            needs.add(new Condition.Text(field, List.of(Glob.containing(run.toString()))));
        }
        run.setLength(0);
    }

    /** Takes an ASCII character that stands for itself, or returns -1. */
    private int literal() {
        char c = source.charAt(at);
        if (c == '\\'
                && at + 1 < source.length()
                && source.charAt(at + 1) < 128
                && !Character.isLetterOrDigit(source.charAt(at + 1))) {
            at += 2;
            return source.charAt(at - 1);
        }
        return "\\[(.^$*+?{".indexOf(c) >= 0 || c >= 128 ? -1 : source.charAt(at++);
    }

    private Part other(int depth) {
        int start = at;
        if (take(ANCHOR) != null || take(ONLY_FLAGS) != null) {
            return new Part(Condition.ALWAYS, 1, 0, Outline.NOTHING);
        }
        if (take('(')) {
            if (depth == DEEPEST) {
                throw tooLarge();
            }
            take(FLAGS);
            Part group = alternatives(depth + 1);
            take(')');
            return group;
        }
        if (take('[')) {
            skipClass();
        } else if (take(ESCAPE) == null) {
            at += Character.charCount(source.codePointAt(at));
        }
        String text = source.substring(start, Math.min(at, source.length()));
        if (EndlessFolding.threatens(text)) {
            cannotBeFolded = true;
            // An outline ignores case too, and may take more than the expression does.
            return character(".");
        }
        return character(text);
    }

    private static Part character(String text) {
        return new Part(Condition.ALWAYS, 1, 1, Outline.atom(text.equals("{") ? "\\{" : text));
    }

    private void skipClass() {
        take('^');
        take(']');
        while (at < source.length() && !take(']')) {
            int named = source.startsWith("[:", at) ? source.indexOf(":]", at) : -1;
            at = named > 0 ? named + 2 : at + (source.charAt(at) == '\\' ? 2 : 1);
        }
    }

    private Count count() {
        Matcher braces = take(COUNT);
        Count count;
        if (braces != null) {
            int least = Integer.parseInt(braces.group(1));
            String most = braces.group(2);
            count = new Count(
                    least, most == null ? least : most.equals(",") ? -1 : Integer.parseInt(most.substring(1)));
        } else if (take('*')) {
            count = new Count(0, -1);
        } else if (take('+')) {
            count = new Count(1, -1);
        } else if (take('?')) {
            count = new Count(0, 1);
        } else {
            return new Count(1, 1);
        }
        take('?');
        return count;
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
