package org.sal.storage.query;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Severity;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.formats.environment.Prefix;
import org.sal.formats.event.BadRecord;
import org.sal.formats.product.Mapper;
import org.sal.formats.time.SpelledTime;
import org.sal.storage.memory.NumberRange;

/** What a field and a value, or a range of values, mean. */
final class Terms {
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,30}(\\.[0-9]{1,30})?");
    private static final Pattern LOOKS_LIKE_A_NETWORK =
            Pattern.compile("([0-9.]{7,}|[\\p{XDigit}]*:[\\p{XDigit}:.]+)/[0-9]+");
    private static final String MARKS = "" + Wildcard.ANY_TEXT + Wildcard.ANY_CHARACTER;
    private static final Pattern PART_OF_A_NUMBER_TIME_OR_FLAG =
            Pattern.compile("(?i)[-+0-9.,: tz" + MARKS + "]*|[truefals" + MARKS + "]*");
    private static final Set<String> PORTS = Set.of(Fields.SOURCE_PORT, Fields.TARGET_PORT);

    /** One end of a range. */
    record Bound(QueryText.Word word, boolean included) {
        /** A star leaves the end open. */
        static @Nullable Bound of(QueryText.Word word, boolean included) {
            return word.isStar() ? null : new Bound(word, included);
        }
    }

    private final QueryText text;
    private final ZoneId zone;

    Terms(QueryText text, ZoneId zone) {
        this.text = text;
        this.zone = zone;
    }

    /** Part of any value but the event's time. */
    Condition freeText(QueryText.Word word) {
        Wildcard pattern = new Wildcard(Wildcard.ANY_TEXT + word.pattern() + Wildcard.ANY_TEXT);
        // Writing out millions of different numbers and times is most of the work, and a word is in none of them.
        boolean onlyInWords =
                !PART_OF_A_NUMBER_TIME_OR_FLAG.matcher(word.pattern()).matches();
        return new Condition.HasValue(
                field -> !field.equals(Fields.CREATION_TIME),
                column -> !onlyInWords || column.mayHoldWords(),
                new ValueTest(value -> pattern.matches(value.text())));
    }

    Condition equal(String field, QueryText.Word word) {
        if (word.isStar()) {
            return range(field, null, null);
        }
        boolean plain = word.pattern().equals(word.text());
        if (field.equals(Fields.CREATION_TIME) || (plain && (field.equals(Fields.SEVERITY) || PORTS.contains(field)))) {
            return range(field, new Bound(word, true), new Bound(word, true));
        }
        if (LOOKS_LIKE_A_NETWORK.matcher(word.text()).matches()) {
            Prefix network = Prefix.ofRange(word.text());
            if (network == null) {
                throw text.mistakeAt(word.place(), "this is not a network such as 10.0.0.0/8.");
            }
            Predicate<Value> inside =
                    value -> network.holds(value.text()) || value.text().equals(word.text());
            return new Condition.HasValue(namesOf(field), new ValueTest(inside, network::holdsIpv4, null));
        }
        Wildcard pattern = new Wildcard(word.pattern());
        String respelt = Mapper.shortest(word.text());
        BigDecimal number = number(word.text());
        return has(
                field,
                value -> pattern.matches(value.text())
                        || (plain && value.text().equals(respelt))
                        || (number != null
                                && value instanceof Value.Decimal decimal
                                && decimal.number().compareTo(number) == 0));
    }

    Condition range(String field, @Nullable Bound least, @Nullable Bound most) {
        if (field.equals(Fields.CREATION_TIME)) {
            return new Condition.During(
                    least == null ? Long.MIN_VALUE : edgeOfTime(least, !least.included),
                    most == null ? Long.MAX_VALUE : edgeOfTime(most, most.included) - 1);
        }
        Predicate<Value> above = least == null ? value -> true : beyond(field, least, 1);
        return new Condition.HasValue(
                namesOf(field),
                new ValueTest(
                        most == null ? above : above.and(beyond(field, most, -1)),
                        null,
                        wholesBetween(field, least, most)));
    }

    /** Null unless each end is open, or a whole number of a modest size. */
    private static @Nullable NumberRange wholesBetween(String field, @Nullable Bound least, @Nullable Bound most) {
        if (field.equals(Fields.SEVERITY)
                || !Stream.of(least, most)
                        .allMatch(end -> end == null || end.word.text().matches("-?[0-9]{1,18}"))) {
            return null;
        }
        return new NumberRange(
                least == null ? Long.MIN_VALUE : Long.parseLong(least.word.text()) + (least.included ? 0 : 1),
                most == null ? Long.MAX_VALUE : Long.parseLong(most.word.text()) - (most.included ? 0 : 1));
    }

    /** A written time stands for all of its last unit, be that a day, a minute or a second. This is its start or its end. */
    private long edgeOfTime(Bound bound, boolean end) {
        String written = bound.word.text();
        try {
            SpelledTime time = SpelledTime.parse(written);
            int colons = written.replaceFirst("[+-][0-9]{2}:[0-9]{2}$", "")
                    .replaceAll("[^:]", "")
                    .length();
            ChronoUnit unit = colons == 0
                    ? ChronoUnit.DAYS
                    : colons == 1
                            ? ChronoUnit.MINUTES
                            : written.matches(".*:[0-9]{2}[.,].*") ? ChronoUnit.MICROS : ChronoUnit.SECONDS;
            return Times.micros(time.local()
                    .plus(end ? 1 : 0, unit)
                    .atZone(Objects.requireNonNullElse(time.offset(), zone))
                    .toInstant());
        } catch (BadRecord notATime) {
            throw text.mistakeAt(bound.word.place(), notATime.reason() + ".");
        }
    }

    /** The bound's form decides the order: severities, numbers, addresses, or else text. Other values lie in no range. */
    private Predicate<Value> beyond(String field, Bound bound, int direction) {
        String written = bound.word.text();
        if (field.equals(Fields.SEVERITY)) {
            return beyond(bound, direction, Severity::named, "a severity: info, low, medium, high or critical");
        }
        if (number(written) != null || PORTS.contains(field)) {
            Predicate<Value> any = beyond(bound, direction, Terms::number, "a number");
            BigDecimal limit = requireNonNull(number(written));
            return value -> value instanceof Value.Whole whole
                    ? liesBeyond(BigDecimal.valueOf(whole.number()).compareTo(limit), bound, direction)
                    : any.test(value);
        }
        return Prefix.ofAddress(written) != null
                ? beyond(bound, direction, Prefix::ofAddress, "an address")
                : beyond(bound, direction, plain -> plain.toLowerCase(Locale.ROOT), "text");
    }

    private <T extends Comparable<T>> Predicate<Value> beyond(
            Bound bound, int direction, Function<String, @Nullable T> reading, String expected) {
        T limit = reading.apply(bound.word.text());
        if (limit == null) {
            throw text.mistakeAt(bound.word.place(), "this must be " + expected + ".");
        }
        return value -> {
            T read = reading.apply(
                    value instanceof Value.Decimal decimal
                                    && Math.abs(decimal.number().scale()) <= 30
                            ? decimal.number().toPlainString()
                            : value.text());
            return read != null && liesBeyond(read.compareTo(limit), bound, direction);
        };
    }

    private static boolean liesBeyond(int order, Bound bound, int direction) {
        return Integer.signum(order) * direction >= (bound.included ? 0 : 1);
    }

    private static @Nullable BigDecimal number(String written) {
        return NUMBER.matcher(written).matches() ? new BigDecimal(written) : null;
    }

    private static Condition has(String field, Predicate<Value> test) {
        return new Condition.HasValue(namesOf(field), new ValueTest(test));
    }

    /** Each of an alert's targets counts as its target. */
    static Predicate<String> namesOf(String field) {
        boolean target = field.equals(Fields.TARGET_ADDRESS);
        return name -> name.equals(field) || (target && name.startsWith(field) && Fields.isFurtherTarget(name));
    }
}
