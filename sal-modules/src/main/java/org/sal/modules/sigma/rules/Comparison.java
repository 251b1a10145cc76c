package org.sal.modules.sigma.rules;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a number is compared with a rule's. */
public enum Comparison {
    GT,
    GTE,
    LT,
    LTE,
    EQ,
    NEQ;

    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?([0-9]{1,40}(\\.[0-9]{0,40})?|\\.[0-9]{1,40})([eE][-+]?[0-9]{1,2})?");
    private static final Pattern HEX = Pattern.compile("0[xX][0-9a-fA-F]{1,32}");

    static Optional<Comparison> named(String name) {
        return Stream.of(values())
                .filter(comparison -> comparison.name().toLowerCase(Locale.ROOT).equals(name))
                .findFirst();
    }

    /** Null unless the text is a number, which may be in hexadecimal. */
    public static @Nullable BigDecimal number(String text) {
        String digits = text.strip();
        return DECIMAL.matcher(digits).matches()
                ? new BigDecimal(digits)
                : isHex(digits) ? new BigDecimal(new BigInteger(digits.substring(2), 16)) : null;
    }

    static boolean isHex(String text) {
        return text.startsWith("0") && HEX.matcher(text).matches();
    }

    public boolean holds(BigDecimal number, BigDecimal bound) {
        int order = number.compareTo(bound);
        return switch (this) {
            case GT -> order > 0;
            case GTE -> order >= 0;
            case LT -> order < 0;
            case LTE -> order <= 0;
            case EQ -> order == 0;
            case NEQ -> order != 0;
        };
    }

    public String inWords() {
        return switch (this) {
            case GT -> "more than";
            case GTE -> "at least";
            case LT -> "less than";
            case LTE -> "at most";
            case EQ -> "exactly";
            case NEQ -> "other than";
        };
    }
}
