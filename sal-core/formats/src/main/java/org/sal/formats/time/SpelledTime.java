package org.sal.formats.time;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.formats.event.BadRecord;

/** A date and time in any spelling that can mean only one thing, and its zone if it names one. */
public record SpelledTime(LocalDateTime local, @Nullable ZoneOffset offset) {
    private static final int LONGEST = 120;
    private static final String ZONE =
            "(?: ?(?<zone>(?!T)[A-Z]{1,5})?+ ?(?<offset>[+-]\\d\\d?(?::?\\d\\d)?)?(?: [A-Z]{3,5})?)";
    private static final Pattern CLOCK = Pattern.compile(
            "(?<!\\d)(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,:](?<fraction>\\d+))?)?(?: ?(?<half>[AP])\\.?M\\b\\.?)?"
                    + ZONE + "(?: +(?<year>\\d{4}))?(?: ?[(\\[][^)\\]]+[)\\]])?$",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern COMPACT = Pattern.compile("(\\d{8})[T _-]?(\\d\\d)(\\d\\d)(\\d\\d)(?!\\d)");
    private static final Pattern DAY_WITH_ZONE =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) ?(Z|UTC|GMT|[+-]\\d\\d:\\d\\d)");

    /** Minutes east. Those such as CST, IST and BST, which several zones share, are left out. */
    private static final Map<String, Integer> ZONES = zones(
            "Z=0 UT=0 UTC=0 GMT=0 WET=0 WEST=60 CET=60 MEZ=60 CEST=120 MESZ=120 EET=120 SAST=120 EEST=180 MSK=180 HKT=480"
                    + " SGT=480 AWST=480 JST=540 KST=540 ACST=570 AEST=600 AEDT=660 NZST=720 NZDT=780 BRT=-180 EDT=-240"
                    + " EST=-300 CDT=-300 MDT=-360 MST=-420 PDT=-420 PST=-480 AKDT=-480 AKST=-540 HST=-600");

    private static final Set<String> SHARED_ZONES = Set.of("CST", "IST", "BST", "AST", "ADT", "GST");

    private static Map<String, Integer> zones(String list) {
        Map<String, Integer> zones = new HashMap<>();
        for (String zone : list.split(" ", -1)) {
            zones.put(zone.substring(0, zone.indexOf('=')), Integer.valueOf(zone.substring(zone.indexOf('=') + 1)));
        }
        return zones;
    }

    public static boolean namesZone(String abbreviation) {
        return ZONES.containsKey(abbreviation) || SHARED_ZONES.contains(abbreviation);
    }

    /** Throws a {@link BadRecord} that says what is wrong with the text. */
    public static SpelledTime parse(String text) {
        return parse(text, null, null, "write it like 2026-03-09T14:07:58Z");
    }

    static SpelledTime parse(
            String text, @Nullable DateOrder order, @Nullable IntBinaryOperator yearOf, String adviceIfAmbiguous) {
        try {
            SpelledTime time = text.length() > LONGEST ? null : read(withPlainClock(text), order, yearOf);
            if (time == null) {
                throw bad(text, "is not understood; write it like 2026-03-09T14:07:58Z");
            }
            return time;
        } catch (SpelledDate.Ambiguous ambiguous) {
            throw bad(text, "does not show which number is the day and which the month; " + adviceIfAmbiguous);
        } catch (DateTimeException impossible) {
            throw bad(text, "does not exist" + (order == null ? "" : " in the order " + order));
        }
    }

    private static BadRecord bad(String text, String cause) {
        return new BadRecord("the time '" + Words.shorten(text, 60) + "' " + cause);
    }

    private static String withPlainClock(String text) {
        String spaced = text.replace('\u00A0', ' ').replace('\u202F', ' ');
        Matcher other = COMPACT.matcher(spaced);
        if (other.lookingAt()) {
            return other.replaceFirst("$1 $2:$3:$4");
        }
        return other.usePattern(DAY_WITH_ZONE).matches() ? other.replaceFirst("$1 00:00$2") : spaced;
    }

    private static @Nullable SpelledTime read(
            String text, @Nullable DateOrder order, @Nullable IntBinaryOperator yearOf) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.find()) {
            LocalDate day = text.contains(":") ? null : SpelledDate.parse(text, order, null);
            return day == null ? null : new SpelledTime(day.atStartOfDay(), null);
        }
        String year = clock.group("year");
        LocalDate day =
                SpelledDate.parse(text.substring(0, clock.start()) + (year == null ? "" : " " + year), order, yearOf);
        String zone = Objects.requireNonNullElse(clock.group("zone"), "").toUpperCase(Locale.ROOT);
        if (day == null || !(zone.isEmpty() || namesZone(zone))) {
            return null;
        }
        int second = number(clock.group("second"));
        String fraction = Objects.requireNonNullElse(clock.group("fraction"), "") + "000000";
        LocalTime time = LocalTime.of(
                hour(clock),
                number(clock.group("minute")),
                second == 60 ? 59 : second,
                number(fraction.substring(0, 6)) * 1000);
        return new SpelledTime(day.atTime(time).plusSeconds(second == 60 ? 1 : 0), offset(zone, clock.group("offset")));
    }

    private static int hour(Matcher clock) {
        int hour = number(clock.group("hour"));
        String half = clock.group("half");
        return half == null || hour > 12 ? hour : hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
    }

    private static @Nullable ZoneOffset offset(String zone, @Nullable String offset) {
        if (offset != null) {
            return ZoneOffset.of(offset.indexOf(':') == 2 ? offset.charAt(0) + "0" + offset.substring(1) : offset);
        }
        Integer minutes = ZONES.get(zone);
        return minutes == null ? null : ZoneOffset.ofTotalSeconds(60 * minutes);
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
