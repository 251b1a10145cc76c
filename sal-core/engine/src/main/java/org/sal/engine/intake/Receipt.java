package org.sal.engine.intake;

import java.util.List;

/**
 * The account of one request. Each record that was read was stored, a duplicate, or rejected.
 *
 * @param warnings what was guessed, and why the first records were rejected
 */
public record Receipt(long read, long stored, long duplicate, long rejected, List<String> warnings) {}
