package org.sal.formats.environment;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads a tab-separated table of ATT&amp;CK's techniques ({@code id}, {@code tactics}) or tactics ({@code id}, {@code shortname}). */
final class AttackTable {
    private final OpenFile file;
    private final Tactics tactics;
    private List<String> header = List.of();

    private AttackTable(OpenFile file, Tactics tactics) {
        this.file = file;
        this.tactics = tactics;
    }

    static void read(OpenFile file, Facts facts) throws IOException {
        file.forEachLine(new AttackTable(file, facts.tactics)::take);
    }

    private void take(String line, Place place) {
        List<String> row = Stream.of(line.split("\t", -1))
                .map(cell -> cell.replace("\"", "").strip().toLowerCase(Locale.ROOT))
                .toList();
        String id = cell(row, "id").toUpperCase(Locale.ROOT);
        if (header.isEmpty()) {
            header = row;
        } else if (header.contains("tactics") && id.matches("T[0-9]{4}(\\.[0-9]{3})?")) {
            tactics.add(
                    id,
                    Stream.of(cell(row, "tactics").split("[,;|]", -1))
                            .map(name -> name.strip().replace(' ', '-'))
                            .filter(name -> !name.isEmpty())
                            .toList());
            file.count("techniques", 1);
        } else if (id.matches("TA[0-9]{4}") && !cell(row, "shortname").isEmpty()) {
            tactics.name(id.toLowerCase(Locale.ROOT), cell(row, "shortname"));
            file.count("tactics", 1);
        } else {
            file.reject(place, "the row is not that of a technique or tactic");
        }
    }

    private String cell(List<String> row, String column) {
        int at = header.indexOf(column);
        return at < 0 || at >= row.size() ? "" : row.get(at);
    }
}
