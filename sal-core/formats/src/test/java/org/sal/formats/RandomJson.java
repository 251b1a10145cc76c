package org.sal.formats;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** JSON records of a few shapes, with every kind of value and spacing. */
record RandomJson(Random random) {
    private static final List<String> KEYS = List.of(
            "a",
            "b",
            "a.b",
            "long_enough_key",
            "long_enough_keys",
            "é",
            "",
            "q\\\"",
            "severity",
            "source_port",
            "reference",
            "target_address",
            "target_processid",
            "classification_text");
    private static final List<String> PLAIN = List.of(
            "0",
            "-0",
            "7",
            "-12",
            "70000",
            "1.50",
            "-0.0",
            "1e3",
            "123456789012345678",
            "12345678901234567890123",
            "true",
            "false",
            "null",
            "\"\"",
            "\"x\"",
            "\" padded \"",
            "\"high\"",
            "\"a\\/b\\n\\\\\"",
            "\"\\u0001\\u00e9\"",
            "\"<&]]>\\r\"",
            "\"ü😀\"",
            "\"}\"",
            "\"2026-03-09T14:07:58.250+0100\"",
            "\"2001:0db8::1\"",
            "\"10.0.0.1\"");

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String space() {
        return random.nextInt(8) == 0 ? " " : "";
    }

    String object(int depth) {
        return IntStream.range(0, random.nextInt(5))
                .mapToObj(i -> space() + '"' + any(KEYS) + '"' + space() + ":" + space() + value(depth) + space())
                .collect(Collectors.joining(",", "{", "}"));
    }

    private String value(int depth) {
        int kind = depth == 0 ? 9 : random.nextInt(10);
        if (kind == 2) {
            return IntStream.rangeClosed(0, random.nextInt(3))
                    .mapToObj(i -> space() + object(depth - 1) + space())
                    .collect(Collectors.joining(",", "[", "]"));
        }
        if (kind == 0) {
            return object(depth - 1);
        }
        return kind == 1
                ? IntStream.range(0, random.nextInt(3))
                        .mapToObj(i -> space() + value(depth - 1))
                        .collect(Collectors.joining(",", "[", "]"))
                : any(PLAIN);
    }

    /** Cuts the text, or adds or drops a character that matters to its syntax. */
    String damaged(String text) {
        int at = random.nextInt(text.length());
        String marks = "{}[]\",:\\0.-e tn";
        return switch (random.nextInt(3)) {
            case 0 -> text.substring(0, at) + "}";
            case 1 -> text.substring(0, at) + text.substring(at + 1);
            default -> text.substring(0, at) + marks.charAt(random.nextInt(marks.length())) + text.substring(at);
        };
    }
}
