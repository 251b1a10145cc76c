package org.sal.engine.cases;

import java.util.EnumSet;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** A setting that can change an analysis's result, and so belongs in a saved case. */
public enum Setting {
    PATHS,
    DATA,
    TABLE,
    MAPPING,
    MODULE,
    SET,
    /** Those of a module's parameters that name files. */
    SET_FILE,
    ENV,
    SUPPRESSIONS,
    QUERY,
    SINCE,
    UNTIL,
    FORMAT,
    TIMEZONE,
    YEAR,
    DATE_ORDER,
    ENCODING,
    FIELDS,
    PATTERNS;

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean repeats() {
        return EnumSet.of(PATHS, MODULE, SET, SET_FILE, ENV).contains(this);
    }

    public static boolean namesJar(String module) {
        return module.endsWith(".jar") || module.contains("/");
    }

    /** A value with the path in it changed, if it has one. */
    String withPath(String value, UnaryOperator<String> change) {
        int afterName = value.indexOf('=') + 1;
        return switch (this) {
            case PATHS, DATA, MAPPING, ENV, SUPPRESSIONS, PATTERNS -> change.apply(value);
            case MODULE -> namesJar(value) ? change.apply(value) : value;
            case SET_FILE -> value.substring(0, afterName) + change.apply(value.substring(afterName));
            default -> value;
        };
    }
}
