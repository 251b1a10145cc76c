package org.sal.modules.attackgraph;

/** What of an alert must agree with a step. */
enum Matching {
    CVE_TARGET(true, false, true),
    CVE_SOURCE_TARGET(true, true, true),
    CVE(true, false, false),
    SOURCE_TARGET(false, true, true),
    TARGET(false, false, true);

    final boolean byVulnerability;
    final boolean bySource;
    final boolean byTarget;

    Matching(boolean byVulnerability, boolean bySource, boolean byTarget) {
        this.byVulnerability = byVulnerability;
        this.bySource = bySource;
        this.byTarget = byTarget;
    }
}
