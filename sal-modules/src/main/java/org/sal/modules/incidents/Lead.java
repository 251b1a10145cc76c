package org.sal.modules.incidents;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.sal.api.Finding;
import org.sal.api.Value;
import org.sal.modules.network.AttackPath;

/** Another module's finding, as it bears on incidents. Leads are compared by identity. */
final class Lead {
    /** Where it comes from, and the points that it adds to an incident that it describes. */
    enum Kind {
        CHAIN(4, "the chain of exploits"),
        PATH(2, "the way in"),
        SCENARIO(2, "the known sequence"),
        STATISTIC(1, "standing out"),
        EXPOSED_HOST(0, "");

        final long points;
        final String merit;

        Kind(long points, String merit) {
            this.points = points * Clue.POINT;
            this.merit = merit;
        }
    }

    final Kind kind;
    final Finding finding;

    /** Its place among its module's findings. */
    final int rank;

    Lead(Kind kind, Finding finding, int rank) {
        this.kind = kind;
        this.finding = finding;
        this.rank = rank;
    }

    /** The hosts of the steps that no alert shows. */
    List<String> inferred() {
        return rows(AttackPath.PATH).stream()
                .filter(row -> !isObserved(row))
                .map(Lead::label)
                .toList();
    }

    List<String> next() {
        return rows(AttackPath.NEXT).stream().map(Lead::label).toList();
    }

    /** Each step's host, in order, observed or not. */
    List<String> hosts() {
        return rows(AttackPath.PATH).stream()
                .map(row -> requireNonNull(row.get("host")).text())
                .toList();
    }

    static long observedSteps(Finding finding) {
        return rows(finding, AttackPath.PATH).stream().filter(Lead::isObserved).count();
    }

    private static boolean isObserved(Map<String, Value> row) {
        return new Value.Flag(true).equals(row.get("observed"));
    }

    private static String label(Map<String, Value> row) {
        Value vulnerability = row.get("vulnerability");
        return requireNonNull(row.get("host")).text()
                + (vulnerability == null ? "" : " (" + vulnerability.text() + ")");
    }

    private List<Map<String, Value>> rows(String detail) {
        return rows(finding, detail);
    }

    private static List<Map<String, Value>> rows(Finding finding, String detail) {
        return finding.details().get(detail) instanceof Finding.Table table ? table.rows() : List.of();
    }
}
