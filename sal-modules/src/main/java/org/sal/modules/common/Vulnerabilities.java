package org.sal.modules.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;

/** Which vulnerabilities an alert is about, and whether its target has them. */
public final class Vulnerabilities {
    private static final Pattern CVE = Pattern.compile("(?i)\\b(?:CVE|CAN)[-_, ]?(\\d{4})[-_](\\d{4,7})\\b");

    /** What an environment says about an alert's chance to succeed. */
    public enum Exposure {
        UNKNOWN,
        VULNERABLE,
        NOT_VULNERABLE
    }

    private Vulnerabilities() {}

    /** The CVE ids in the alert's references and text, and in its rule. */
    public static List<String> of(Alert alert, Environment environment) {
        Set<String> found = new TreeSet<>();
        addFrom(alert.get(Fields.REFERENCE), found);
        addFrom(alert.signature(), found);
        environment
                .rule(alert.get(Fields.SIGNATURE_ID), alert.signature())
                .ifPresent(rule -> found.addAll(rule.vulnerabilities()));
        return found.isEmpty() ? List.of() : List.copyOf(found);
    }

    private static void addFrom(@Nullable String text, Set<String> found) {
        // Most text has no year in it, and the pattern is far slower than this.
        if (text != null && (text.contains("20") || text.contains("1999"))) {
            CVE.matcher(text).results().forEach(id -> found.add("CVE-" + id.group(1) + "-" + id.group(2)));
        }
    }

    public static Exposure exposure(Alert alert, Environment environment) {
        List<Host> targets = environment.hosts().isEmpty() ? List.of() : targets(alert, environment);
        List<String> named = targets.isEmpty() ? List.of() : of(alert, environment);
        if (named.isEmpty()) {
            return Exposure.UNKNOWN;
        }
        if (targets.stream().anyMatch(host -> !Collections.disjoint(host.vulnerabilities(), named))) {
            return Exposure.VULNERABLE;
        }
        return targets.size() >= alert.targets().size() && targets.stream().allMatch(Host::fullyKnown)
                ? Exposure.NOT_VULNERABLE
                : Exposure.UNKNOWN;
    }

    /** Those of the alert's targets that the environment knows. */
    public static List<Host> targets(Alert alert, Environment environment) {
        List<Host> hosts = new ArrayList<>(1);
        for (String address : alert.targets()) {
            environment.host(address).ifPresent(hosts::add);
        }
        if (hosts.isEmpty() && alert.targetName() != null) {
            environment.host(alert.targetName()).ifPresent(hosts::add);
        }
        return hosts;
    }

    /** One name for all addresses of a known host; any other address as it is. */
    public static String hostName(String addressOrName, Environment environment) {
        return environment.host(addressOrName).map(Host::name).orElse(addressOrName);
    }
}
