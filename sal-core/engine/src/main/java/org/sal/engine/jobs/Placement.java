package org.sal.engine.jobs;

/**
 * Where a module ran.
 *
 * @param reason the end of the sentence "it ran there, because ..."
 * @param noteworthy whether that is not what the user will assume
 */
public record Placement(Backend backend, String reason, boolean noteworthy) {
    static final String ASKED = "that was asked for";

    public String sentence() {
        return "Ran on " + backend + ", because " + reason + (reason.endsWith(".") ? "" : ".");
    }
}
