package org.sal.engine.imports;

import java.util.List;

/** What a file is known by: the length and hash of its content through its last record, and checkpoints on the way. */
public record Fingerprint(long length, String hash, List<Long> checkpoints) {}
