package org.sal.engine.imports;

import java.util.List;

/** What a file is known by: the length and hash of its content through its last record, checkpoints on the way, and its header. */
public record Fingerprint(long length, String hash, List<Long> checkpoints, String header) {}
