package org.sal.formats.environment;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.environment.RuleInfo;

/** Finds CVEs and ATT&amp;CK techniques in a rule's references and metadata. */
final class RuleNotes {
    // As a reference, cve,2021-44228 or cve,CVE-2021-44228; as metadata, cve CVE_2021_44228.
    private static final Pattern CVE =
            Pattern.compile("(?i)(?<!\\S)cve[,\\s]\\s*(?:(?:CVE|CAN)[-_])?([0-9]{4})[-_]([0-9]{4,})");
    private static final Pattern TECHNIQUE =
            Pattern.compile("(?:attack\\.mitre\\.org/techniques/|mitre_technique_id\\s+)(T[0-9]{4}(?:[./_][0-9]{3})?)");

    private RuleNotes() {}

    static RuleInfo read(@Nullable String classtype, String notes) {
        return new RuleInfo(
                classtype,
                CVE.matcher(notes.replaceAll(",(?=cve\\s)", " "))
                        .results()
                        .map(id -> "CVE-" + id.group(1) + "-" + id.group(2))
                        .distinct()
                        .sorted()
                        .toList(),
                TECHNIQUE
                        .matcher(notes)
                        .results()
                        .map(id -> id.group(1).replaceAll("[/_]", "."))
                        .distinct()
                        .sorted()
                        .toList());
    }
}
