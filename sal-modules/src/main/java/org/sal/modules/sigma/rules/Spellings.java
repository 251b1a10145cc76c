package org.sal.modules.sigma.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.sal.api.Words;
import org.sal.modules.sigma.match.Glob;

/** The patterns that a rule's text stands for: its wildcards, its placeholders and its encodings. */
final class Spellings {
    private static final int MOST = 100_000;
    private static final Pattern OPTION_DASH = Pattern.compile("(?U)(?<!\\w)[" + Glob.DASHES + "](?=\\w)");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\\\\\\\|\\\\%|%([^%\\s\\\\]+)%");

    private final int line;
    private List<String> texts;

    /** Whether each character stands for a byte. */
    private boolean encoded;

    Spellings(String text, int line) {
        this.line = line;
        texts = List.of(tokensOf(text));
    }

    /** A text with each placeholder replaced by each of its values. */
    static List<String> expand(String text, Map<String, List<String>> placeholders, int line) {
        List<List<String>> parts = new ArrayList<>();
        Matcher found = PLACEHOLDER.matcher(text);
        int end = 0;
        for (; found.find(); end = found.end()) {
            parts.add(List.of(text.substring(end, found.start())));
            List<String> values = found.group(1) == null
                    ? List.of(found.group().equals("\\%") ? "%" : found.group())
                    : placeholders.get(found.group(1).toLowerCase(Locale.ROOT));
            if (values == null) {
                throw new BadRule(
                        line, "the placeholder " + found.group() + " has no values; give them under 'placeholders'");
            }
            parts.add(values);
        }
        parts.add(List.of(text.substring(end)));
        return product(parts, line);
    }

    private static List<String> product(List<List<String>> parts, int line) {
        List<String> all = List.of("");
        for (List<String> part : parts) {
            if ((long) all.size() * part.size() > MOST) {
                throw tooMany(line);
            }
            all = all.stream()
                    .flatMap(start -> part.stream().map(rest -> start + rest))
                    .toList();
        }
        return all;
    }

    private static BadRule tooMany(int line) {
        return new BadRule(line, "a value has more than " + Words.count(MOST, "spelling") + ", which is the limit");
    }

    private String tokensOf(String text) {
        StringBuilder tokens = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == Glob.ANY || c == Glob.ONE || c == Glob.DASH) {
                throw new BadRule(line, "a value has one of Unicode's noncharacters");
            }
            if (c == '\\' && at + 1 < text.length() && "\\*?".indexOf(text.charAt(at + 1)) >= 0) {
                tokens.append(text.charAt(++at));
            } else {
                tokens.append(c == '*' ? Glob.ANY : c == '?' ? Glob.ONE : c);
            }
        }
        return tokens.toString();
    }

    static boolean isTransformation(String modifier) {
        return Set.of("windash", "utf16le", "wide", "utf16be", "utf16", "base64", "base64offset")
                .contains(modifier);
    }

    void transform(String modifier) {
        if (modifier.equals("windash")) {
            texts = texts.stream()
                    .map(text -> OPTION_DASH.matcher(text).replaceAll(String.valueOf(Glob.DASH)))
                    .toList();
            return;
        }
        List<String> next = new ArrayList<>();
        for (String text : texts) {
            for (String plain : withEachDash(text, modifier)) {
                byte[] bytes = plain.getBytes(encoded ? StandardCharsets.ISO_8859_1 : UTF_8);
                next.addAll(
                        switch (modifier) {
                            case "base64" -> List.of(Base64.getEncoder().encodeToString(bytes));
                            case "base64offset" -> atEachOffset(bytes);
                            case "utf16be" -> wide(plain, StandardCharsets.UTF_16BE);
                            case "utf16" -> wide("\uFEFF" + plain, StandardCharsets.UTF_16LE);
                            default -> wide(plain, StandardCharsets.UTF_16LE);
                        });
            }
            if (next.size() > MOST) {
                throw tooMany(line);
            }
        }
        if (next.stream().anyMatch(text -> text.length() > 10 * MOST)) {
            throw new BadRule(
                    line,
                    "an encoded value has more than " + Words.count(10 * MOST, "character") + ", which is the limit");
        }
        texts = next;
        encoded = true;
    }

    private List<String> withEachDash(String text, String modifier) {
        if (text.indexOf(Glob.ANY) >= 0 || text.indexOf(Glob.ONE) >= 0) {
            throw new BadRule(
                    line, "'" + modifier + "' cannot encode a wildcard; write \\* or \\? for the character itself");
        }
        List<List<String>> parts = new ArrayList<>();
        for (String between : text.split(String.valueOf(Glob.DASH), -1)) {
            parts.add(List.of(between));
            parts.add(Glob.DASHES.chars().mapToObj(Character::toString).toList());
        }
        return product(parts.subList(0, parts.size() - 1), line);
    }

    private static List<String> wide(String text, Charset charset) {
        return List.of(new String(text.getBytes(charset), StandardCharsets.ISO_8859_1));
    }

    /** For each of the three places in a group of bytes, the characters that depend on these bytes alone. */
    private List<String> atEachOffset(byte[] bytes) {
        if (bytes.length < 2) {
            throw new BadRule(line, "'base64offset' needs a value of at least two bytes");
        }
        return IntStream.range(0, 3)
                .mapToObj(offset -> {
                    byte[] shifted = new byte[offset + bytes.length];
                    System.arraycopy(bytes, 0, shifted, offset, bytes.length);
                    return Base64.getEncoder()
                            .encodeToString(shifted)
                            .substring((offset * 8 + 5) / 6, shifted.length * 8 / 6);
                })
                .toList();
    }

    List<Glob> globs(boolean openStart, boolean openEnd, boolean cased) {
        List<Glob> globs = new ArrayList<>(texts.size());
        for (String text : texts) {
            StringBuilder tokens = new StringBuilder(text);
            if (openStart) {
                tokens.insert(0, Glob.ANY);
            }
            globs.add(new Glob((openEnd ? tokens.append(Glob.ANY) : tokens).toString(), cased));
        }
        return globs;
    }
}
