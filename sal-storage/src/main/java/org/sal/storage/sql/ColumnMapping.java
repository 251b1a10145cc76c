package org.sal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.sal.api.Fields;
import org.sal.engine.FileErrors;
import org.sal.formats.Spelling;
import org.sal.formats.environment.Place;
import org.sal.formats.environment.YamlFile;
import org.yaml.snakeyaml.nodes.Node;

/**
 * Which column of someone else's table fills which of our fields.
 *
 * @param entries by our field's name, or by {@link #KEY}
 */
public record ColumnMapping(Map<String, Entry> entries) {
    /** Only columns that have our names fill our fields. */
    public static final ColumnMapping NONE = new ColumnMapping(Map.of());

    /** Names the column of whole numbers that evidence cites as a row's line. */
    static final String KEY = "key";

    /** A column as the file spells it, and where. */
    public record Entry(String column, Place place) {}

    public static ColumnMapping read(Path file) {
        String text;
        try {
            text = new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException failed) {
            throw FileErrors.cannot("read", file, failed);
        }
        YamlFile yaml = new YamlFile(file.toString());
        Node root = yaml.root(new StringReader(text), "map our fields to columns");
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (YamlFile.Member member : yaml.members(root, "a mapping", "source_address: src_ip")) {
            String field = member.key();
            if (!field.equals(KEY) && !Fields.STANDARD.contains(field) && !Fields.isFurtherTarget(field)) {
                List<String> known =
                        Stream.concat(Stream.of(KEY), Fields.STANDARD.stream()).toList();
                throw member.place()
                        .mistake("'" + field
                                + "' is not one of our fields; ours stand left of the colon, and the table's columns right of it."
                                + Spelling.suggestion(field, known));
            }
            entries.put(field, new Entry(yaml.text(member.value(), "a column's name"), member.place()));
        }
        return new ColumnMapping(entries);
    }
}
