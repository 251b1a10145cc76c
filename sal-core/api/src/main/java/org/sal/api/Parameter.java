package org.sal.api;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A module's setting, declared once for validation, help and forms. Keep each in a constant. */
public final class Parameter<T> {
    private static final Pattern DURATION = Pattern.compile("([0-9]{1,7})\\s*(ms|s|m|h|d)");

    /** What kind of input a form should offer. */
    public enum Kind {
        TEXT,
        CHOICE,
        WHOLE,
        DECIMAL,
        DURATION,
        FIELDS,
        FILES
    }

    private final String name;
    private final String description;
    private final Kind kind;
    private final String defaultText;
    private final String expected;
    private final List<String> choices;
    private final BiFunction<String, List<Resource>, Optional<T>> parser;

    private Parameter(
            String name,
            String description,
            Kind kind,
            String defaultText,
            String expected,
            List<String> choices,
            BiFunction<String, List<Resource>, Optional<T>> parser) {
        this.name = name;
        this.description = description;
        this.kind = kind;
        this.defaultText = defaultText;
        this.expected = expected;
        this.choices = choices;
        this.parser = parser;
    }

    public static Parameter<String> text(String name, String defaultText, String description) {
        return new Parameter<>(
                name, description, Kind.TEXT, defaultText, "text", List.of(), (text, files) -> Optional.of(text));
    }

    /** One of an enum's constants, written in lower case with hyphens. */
    public static <E extends Enum<E>> Parameter<E> choice(String name, E defaultChoice, String description) {
        Map<String, E> named = new LinkedHashMap<>();
        EnumSet.allOf(defaultChoice.getDeclaringClass()).forEach(choice -> named.put(spell(choice), choice));
        return new Parameter<>(
                name,
                description,
                Kind.CHOICE,
                spell(defaultChoice),
                "one of " + String.join(", ", named.keySet()),
                List.copyOf(named.keySet()),
                (text, files) -> Optional.ofNullable(named.get(text.toLowerCase(Locale.ROOT))));
    }

    public static Parameter<Integer> whole(String name, int defaultNumber, int least, int most, String description) {
        return new Parameter<>(
                name,
                description,
                Kind.WHOLE,
                Integer.toString(defaultNumber),
                "a whole number from " + Words.number(least) + " to " + Words.number(most),
                List.of(),
                (text, files) -> Optional.of(text)
                        .filter(digits -> digits.matches("-?[0-9]{1,18}"))
                        .map(Long::valueOf)
                        .filter(number -> number >= least && number <= most)
                        .map(Long::intValue));
    }

    /** An exact number, so that comparing with it does not round. */
    public static Parameter<BigDecimal> decimal(
            String name, String defaultText, String least, String most, String description) {
        return new Parameter<>(
                name,
                description,
                Kind.DECIMAL,
                defaultText,
                "a number from " + least + " to " + most,
                List.of(),
                (text, files) -> Optional.of(text)
                        .filter(digits -> digits.matches("-?([0-9]{1,18}|[0-9]{0,18}\\.[0-9]{1,18})"))
                        .map(BigDecimal::new)
                        .filter(number -> number.compareTo(new BigDecimal(least)) >= 0
                                && number.compareTo(new BigDecimal(most)) <= 0));
    }

    /** A duration in microseconds; {@code none} gives {@link Times#UNLIMITED}. */
    public static Parameter<Long> duration(String name, String defaultText, String description) {
        return new Parameter<>(
                name,
                description,
                Kind.DURATION,
                defaultText,
                "a duration above zero such as 60s, 5m, 3h or 7d, or none",
                List.of(),
                (text, files) -> parseDuration(text));
    }

    /** Names of fields; {@code none} gives an empty list. SAL refuses a custom field that no event has. */
    public static Parameter<List<String>> fields(String name, String defaultText, String description) {
        return new Parameter<>(
                name,
                description,
                Kind.FIELDS,
                defaultText,
                "field names with commas between them, or none",
                List.of(),
                (text, files) -> text.equals("none")
                        ? Optional.of(List.of())
                        : Optional.of(Arrays.stream(text.split(",", -1))
                                        .map(String::strip)
                                        .distinct()
                                        .toList())
                                .filter(names -> !names.contains("")));
    }

    /** The files that the user names, or those in a folder. There are none by default. */
    public static Parameter<List<Resource>> files(String name, String description) {
        return new Parameter<>(
                name,
                description,
                Kind.FILES,
                "none",
                "a file or folder",
                List.of(),
                (text, files) -> Optional.of(List.copyOf(files)));
    }

    private static String spell(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static Optional<Long> parseDuration(String text) {
        if (text.equals("none")) {
            return Optional.of(Times.UNLIMITED);
        }
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        long unit = switch (parts.group(2)) {
            case "ms" -> Times.SECOND / 1000;
            case "s" -> Times.SECOND;
            case "m" -> Times.MINUTE;
            case "h" -> Times.HOUR;
            default -> Times.DAY;
        };
        return Optional.of(Long.parseLong(parts.group(1)) * unit).filter(micros -> micros > 0);
    }

    /** The value of what the user wrote, or nothing if that is not {@link #expected()}. */
    public Optional<T> parse(String text, List<Resource> files) {
        return parser.apply(text.strip(), files);
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public Kind kind() {
        return kind;
    }

    public String defaultText() {
        return defaultText;
    }

    /** What a valid setting looks like, in words. */
    public String expected() {
        return expected;
    }

    /** The options of a {@link Kind#CHOICE}. */
    public List<String> choices() {
        return choices;
    }
}
