package org.sal.formats;

import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.formats.event.Limits;
import org.sal.formats.pattern.PatternFile;
import org.sal.formats.time.DateOrder;

/**
 * What a user may have to say about unusual files. Each part has a text, so that it can be stored and sent.
 *
 * @param encoding that of text which is not Unicode
 * @param fields for some of our fields, the name that a flat log gives it, or an empty one if it has none
 */
public record Conventions(
        @Nullable DateOrder dateOrder, @Nullable Charset encoding, Map<String, String> fields, PatternFile patterns) {
    public static final String DATE_ORDER = "date-order";
    public static final String ENCODING = "encoding";
    public static final String FIELDS = "fields";
    public static final String PATTERNS = "patterns";

    public static final Conventions NONE = new Conventions(null, null, Map.of(), PatternFile.NONE);

    /** From what {@link #texts} gave. */
    public static Conventions of(Map<String, String> texts) {
        String patterns = texts.get(PATTERNS);
        return NONE.with(
                texts.get(DATE_ORDER),
                texts.get(ENCODING),
                texts.get(FIELDS),
                patterns == null ? null : PatternFile.of(PATTERNS, patterns));
    }

    /** These, with the parts replaced that are given. Throws a {@link UsageException} for one that is wrong. */
    public Conventions with(
            @Nullable String order, @Nullable String charset, @Nullable String names, @Nullable PatternFile lines) {
        return new Conventions(
                order == null ? dateOrder : dateOrderNamed(order),
                charset == null ? encoding : encodingNamed(charset),
                names == null ? fields : fieldsIn(names),
                lines == null ? patterns : lines);
    }

    /** The parts that are given, by their options' names. */
    public Map<String, String> texts() {
        Map<String, String> texts = new TreeMap<>();
        texts.put(DATE_ORDER, Objects.toString(dateOrder, ""));
        texts.put(ENCODING, encoding == null ? "" : encoding.name());
        texts.put(
                FIELDS,
                fields.entrySet().stream()
                        .map(field -> field.getKey() + "=" + field.getValue())
                        .collect(Collectors.joining(",")));
        texts.put(PATTERNS, patterns.text());
        texts.values().removeIf(String::isEmpty);
        return texts;
    }

    private static DateOrder dateOrderNamed(String name) {
        return Stream.of(DateOrder.values())
                .filter(order -> order.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new UsageException("the date order must be dmy, mdy or ymd, not '" + name + "'."));
    }

    private static @Nullable Charset encodingNamed(String name) {
        try {
            Charset charset = Charset.forName(name);
            // Unicode is told from the content.
            return charset.name().contains("UTF") ? null : charset;
        } catch (IllegalArgumentException unknown) {
            throw new UsageException("the encoding must be one such as windows-1251 or Shift_JIS, not '" + name + "'."
                    + Spelling.suggestion(name, Charset.availableCharsets().keySet()));
        }
    }

    private static Map<String, String> fieldsIn(String text) {
        Map<String, String> fields = new TreeMap<>();
        for (String pair : text.split(",(?=[^,=]*=)", -1)) {
            int equals = pair.indexOf('=');
            String field = pair.substring(0, Math.max(0, equals)).strip();
            if (!Fields.STANDARD.contains(field) || pair.length() > Limits.FIELD_NAME_LENGTH) {
                throw new UsageException("fields are named like source_address=Client, with SAL's field first, not '"
                        + Words.shorten(pair, 60) + "'." + Spelling.suggestion(field, Fields.STANDARD));
            }
            fields.put(field, pair.substring(equals + 1).strip());
        }
        return Collections.unmodifiableMap(fields);
    }
}
