package org.sal.web.inputs;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.formats.Conventions;
import org.sal.formats.InputFormat;
import org.sal.formats.ReadOptions;
import org.sal.formats.Spelling;

/** The query parameters that say how a body is read, as the commands' options of the same names do. */
public record ReadParameters(
        @Nullable String format,
        @Nullable String timezone,
        @Nullable String year,
        @Nullable String dateOrder,
        @Nullable String encoding,
        @Nullable String fields) {
    public ReadOptions options(@Nullable ZoneId usualZone, Conventions usual) {
        // A plus sign that was not escaped arrives as a space.
        return new ReadOptions(
                formatNamed("format", format),
                timezone == null ? usualZone : zone(timezone.replace(' ', '+')),
                year == null ? 0 : year(year),
                true,
                usual.with(dateOrder, encoding, fields, null));
    }

    static InputFormat formatNamed(String setting, @Nullable String name) {
        List<String> names =
                Stream.of(InputFormat.values()).map(Object::toString).toList();
        return Stream.of(InputFormat.values())
                .filter(format -> format.toString().equals(Objects.requireNonNullElse(name, "auto")))
                .findFirst()
                .orElseThrow(() -> new UsageException("'" + setting + "' must be one of "
                        + Words.list(names, names.size()) + ", not '" + name + "'."));
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException unknown) {
            throw new UsageException(
                    "'timezone' must be a zone such as Europe/Berlin or an offset such as +02:00, not '" + name + "'."
                            + Spelling.suggestion(name, ZoneId.getAvailableZoneIds()));
        }
    }

    private static int year(String text) {
        if (!text.matches("[0-9]{4}") || Integer.parseInt(text) < 1970) {
            throw new UsageException("'year' must be from 1970 to 9999, not '" + text + "'.");
        }
        return Integer.parseInt(text);
    }
}
