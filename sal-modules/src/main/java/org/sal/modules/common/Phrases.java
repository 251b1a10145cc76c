package org.sal.modules.common;

import org.sal.api.Fields;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.api.Words;

/** How findings mention values. */
public final class Phrases {
    private static final int LONGEST_VALUE = 200;

    private Phrases() {}

    /** Such as {@code from 192.0.2.7} or {@code target_port 22}. */
    public static String of(String field, Value value) {
        String text = shown(value.text());
        return switch (field) {
            case Fields.CLASSIFICATION_TEXT -> text;
            case Fields.SOURCE_ADDRESS -> "from " + text;
            case Fields.TARGET_ADDRESS -> "to " + text;
            default -> field + " " + text;
        };
    }

    public static String shown(String text) {
        return Words.shorten(text, LONGEST_VALUE);
    }

    /** A time of day, with its date unless that is the date of {@code since}. */
    public static String clock(long time, long since) {
        return Math.floorDiv(time, Times.DAY) == Math.floorDiv(since, Times.DAY)
                ? Times.timeOfDay(time)
                : Times.readable(time);
    }
}
