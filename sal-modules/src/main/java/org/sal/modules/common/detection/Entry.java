package org.sal.modules.common.detection;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.api.Finding;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.api.Words;

/**
 * A rule or a feed as it was read, for the list of what a module's files hold.
 *
 * @param kind such as {@code rule} or {@code STIX}
 * @param line where it starts or what is wrong with it stands; 0 for a whole file
 * @param about a few words on what it holds or does
 * @param problem why it cannot be used
 */
public record Entry(
        String id,
        String title,
        String kind,
        String file,
        int line,
        String about,
        @Nullable String problem) {
    private static final int MOST_TOLD = 10;

    public Entry refused(int at, String why) {
        return new Entry(id, title, kind, file, at, about, why);
    }

    public String place() {
        return file + (line == 0 ? "" : ":" + line);
    }

    /** Those with a problem rank first. */
    public Finding toFinding(String idDetail) {
        Finding finding = Finding.of(
                title,
                problem == null ? 0 : 1,
                Set.of(),
                Times.NONE,
                Times.NONE,
                List.of(place() + ": " + (problem == null ? about : problem) + "."));
        Map<String, String> details = Map.of(
                idDetail,
                id,
                "kind",
                kind,
                "file",
                file,
                "about",
                about,
                "problem",
                Objects.requireNonNullElse(problem, ""));
        for (Map.Entry<String, String> detail : details.entrySet()) {
            if (!detail.getValue().isEmpty()) {
                finding = finding.withDetail(detail.getKey(), new Finding.Single(Value.of(detail.getValue())));
            }
        }
        return finding.withDetail("line", new Finding.Single(Value.of(line)));
    }

    /** A note for each of the first few that cannot be used, and one that tells how to list the rest. */
    public static List<String> problemsOf(List<Entry> entries, String module) {
        List<Entry> refused =
                entries.stream().filter(entry -> entry.problem != null).toList();
        List<String> notes = new ArrayList<>();
        refused.stream()
                .limit(MOST_TOLD)
                .forEach(entry -> notes.add("Not used: " + entry.place()
                        + (entry.title.equals(entry.file) ? "" : ", \"" + entry.title + "\"") + ": " + entry.problem
                        + "."));
        if (refused.size() > MOST_TOLD) {
            notes.add(Words.number(refused.size() - MOST_TOLD) + " more are not used. To list them, add --module "
                    + module + " --set " + module + ".show=problems --top all.");
        }
        return notes;
    }
}
