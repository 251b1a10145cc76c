package org.sal.modules.sigma.rules;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.modules.common.detection.Network;
import org.sal.modules.sigma.match.Condition;
import org.sal.modules.sigma.match.Glob;

/** One line of a selection: a field, its modifiers and its values. */
final class FieldTest {
    private static final Map<String, TemporalField> TIME_PARTS = Map.of(
            "minute",
            ChronoField.MINUTE_OF_HOUR,
            "hour",
            ChronoField.HOUR_OF_DAY,
            "day",
            ChronoField.DAY_OF_MONTH,
            "week",
            IsoFields.WEEK_OF_WEEK_BASED_YEAR,
            "month",
            ChronoField.MONTH_OF_YEAR,
            "year",
            ChronoField.YEAR);
    private static final Pattern DATE =
            Pattern.compile("([0-9]{4})[-/]([0-9]{2})[-/]([0-9]{2})(?:[T ]([0-9]{2}):([0-9]{2}))?");
    private static final Map<String, String> FLAGS =
            Map.of("i", "i", "ignorecase", "i", "m", "m", "multiline", "m", "s", "s", "dotall", "s");

    private final String field;
    private final int line;
    private final Map<String, List<String>> placeholders;

    /** Those that nothing has used yet. */
    private final List<String> modifiers;

    private FieldTest(String key, int line, Map<String, List<String>> placeholders) {
        List<String> parts = Arrays.asList(key.split("\\|", -1));
        field = parts.get(0).strip();
        modifiers = new ArrayList<>();
        parts.subList(1, parts.size())
                .forEach(modifier -> modifiers.add(modifier.strip().toLowerCase(Locale.ROOT)));
        this.line = line;
        this.placeholders = placeholders;
    }

    static Condition of(String key, Node values, Map<String, List<String>> placeholders) {
        return new FieldTest(key, values.line(), placeholders).condition(key, values.asList());
    }

    private Condition condition(String key, List<Node> values) {
        boolean all = modifiers.remove("all");
        boolean negated = modifiers.remove("neq");
        boolean expand = modifiers.remove("expand");
        Function<Node.Scalar, Condition> kind = kind();
        if (!modifiers.isEmpty()) {
            throw new BadRule(
                    line,
                    "in " + BadRule.quoted(key) + ", the modifier " + BadRule.quoted(modifiers.get(0))
                            + " is unknown or does not go with the others");
        }
        List<Condition> tests = new ArrayList<>();
        for (Node node : values) {
            if (!(node instanceof Node.Scalar value)) {
                throw new BadRule(
                        node.line(),
                        BadRule.quoted(key) + " must have a value or a list of values; name a nested field with dots");
            }
            tests.add(
                    value.isNull()
                            ? absent()
                            : expand
                                    ? Condition.any(Spellings.expand(value.text(), placeholders, value.line()).stream()
                                            .map(text -> kind.apply(new Node.Scalar(value.line(), text, false)))
                                            .toList())
                                    : kind.apply(value));
        }
        Condition test = tests.isEmpty() ? absent() : all ? Condition.all(tests) : Condition.any(tests);
        return negated ? new Condition.Not(test) : test;
    }

    private Condition absent() {
        return new Condition.Not(new Condition.Present(named()));
    }

    private String named() {
        if (field.isEmpty()) {
            throw new BadRule(line, "a keyword must be text that is not empty");
        }
        return field;
    }

    private Function<Node.Scalar, Condition> kind() {
        if (modifiers.remove("exists")) {
            return this::exists;
        }
        if (modifiers.remove("cidr")) {
            return this::inNetwork;
        }
        Optional<TemporalField> part = take(modifier -> Optional.ofNullable(TIME_PARTS.get(modifier)));
        Optional<Comparison> comparison = take(Comparison::named);
        if (part.isPresent() || comparison.isPresent()) {
            return value -> compared(value, comparison.orElse(Comparison.EQ), part.orElse(null));
        }
        boolean contains = modifiers.remove("contains");
        boolean ends = !contains && modifiers.remove("endswith");
        boolean starts = !contains && !ends && modifiers.remove("startswith");
        boolean cased = modifiers.remove("cased");
        if (modifiers.remove("re")) {
            String flags = modifiers.stream()
                    .map(modifier -> FLAGS.getOrDefault(modifier, ""))
                    .distinct()
                    .collect(Collectors.joining());
            modifiers.removeAll(FLAGS.keySet());
            return value -> RegularExpression.condition(
                    field,
                    starts ? "^(?:" + value.text() + ")" : ends ? "(?:" + value.text() + ")$" : value.text(),
                    flags,
                    value.line());
        }
        if (modifiers.remove("fieldref")) {
            java.util.function.BiPredicate<String, String> relation = contains
                    ? String::contains
                    : ends ? String::endsWith : starts ? String::startsWith : String::equals;
            return value -> new Condition.Related(
                    named(),
                    otherField(value),
                    cased ? relation : (one, other) -> relation.test(Glob.fold(one), Glob.fold(other)));
        }
        List<String> steps =
                modifiers.stream().filter(Spellings::isTransformation).toList();
        modifiers.removeAll(steps);
        boolean anywhere = contains || (field.isEmpty() && !ends && !starts);
        return value -> text(value, steps, anywhere || ends, anywhere || starts, cased);
    }

    private <T> Optional<T> take(Function<String, Optional<T>> meaning) {
        for (String modifier : modifiers) {
            Optional<T> meant = meaning.apply(modifier);
            if (meant.isPresent()) {
                modifiers.remove(modifier);
                return meant;
            }
        }
        return Optional.empty();
    }

    private Condition text(Node.Scalar value, List<String> steps, boolean openStart, boolean openEnd, boolean cased) {
        if (value.text().isEmpty() && (field.isEmpty() || (!openStart && !openEnd))) {
            return absent();
        }
        Spellings spellings = new Spellings(value.text(), value.line());
        steps.forEach(spellings::transform);
        List<Glob> globs = spellings.globs(openStart, openEnd, cased);
        // To YAML this is a number, which a log may write in either base.
        if (value.plain() && !openStart && !openEnd && Comparison.isHex(value.text())) {
            globs.add(new Glob(requireNonNull(Comparison.number(value.text())).toPlainString(), false));
        }
        return new Condition.Text(field, globs);
    }

    private Condition exists(Node.Scalar value) {
        return switch (value.text().toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> new Condition.Present(named());
            case "false", "no" -> absent();
            default ->
                throw new BadRule(value.line(), "'exists' takes true or false, not " + BadRule.quoted(value.text()));
        };
    }

    private Condition inNetwork(Node.Scalar value) {
        Network network = Network.of(value.text().strip());
        if (network == null) {
            throw new BadRule(value.line(), BadRule.quoted(value.text()) + " is not a network such as 10.0.0.0/8");
        }
        return new Condition.Passes(field, given -> {
            String text = given.text();
            Network address = Network.ofAddress(text.indexOf(':') >= 0 ? text.split("%", 2)[0] : text);
            return address != null && network.holds(address);
        });
    }

    private Condition compared(Node.Scalar value, Comparison comparison, @Nullable TemporalField part) {
        BigDecimal bound = Comparison.number(value.text());
        if (bound == null) {
            throw new BadRule(value.line(), BadRule.quoted(value.text()) + " is not a number");
        }
        return new Condition.Passes(named(), given -> {
            BigDecimal number = part == null ? Comparison.number(given.text()) : partOf(given.text(), part);
            return number != null && comparison.holds(number, bound);
        });
    }

    /** A time is taken as it is written, in its own zone. */
    private static @Nullable BigDecimal partOf(String time, TemporalField part) {
        Matcher date = DATE.matcher(time);
        if (!date.lookingAt() || (date.group(4) == null && part.isTimeBased())) {
            return null;
        }
        try {
            java.util.function.IntUnaryOperator number =
                    group -> date.group(group) == null ? 0 : Integer.parseInt(date.group(group));
            return BigDecimal.valueOf(LocalDate.of(number.applyAsInt(1), number.applyAsInt(2), number.applyAsInt(3))
                    .atTime(number.applyAsInt(4), number.applyAsInt(5))
                    .get(part));
        } catch (DateTimeException noSuchDay) {
            return null;
        }
    }

    private static String otherField(Node.Scalar value) {
        if (value.text().isEmpty() || value.text().contains("*") || value.text().contains("?")) {
            throw new BadRule(value.line(), "'fieldref' takes a field's name, not " + BadRule.quoted(value.text()));
        }
        return value.text();
    }
}
