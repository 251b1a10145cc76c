package org.sal.api.environment;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a Snort or Suricata rule says beyond its alerts.
 *
 * @param classtype the short name, such as {@code attempted-admin}
 * @param vulnerabilities CVE ids in upper case
 * @param techniques ATT&amp;CK ids
 */
public record RuleInfo(@Nullable String classtype, List<String> vulnerabilities, List<String> techniques)
        implements Serializable {
    public RuleInfo {
        vulnerabilities = List.copyOf(vulnerabilities);
        techniques = List.copyOf(techniques);
    }
}
