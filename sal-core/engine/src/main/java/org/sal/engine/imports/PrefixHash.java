package org.sal.engine.imports;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.sal.engine.Sha256;

/** The SHA-256 of a file's content so far, with a short hash at each checkpoint that it has passed. */
final class PrefixHash {
    private static final int LEAST_STEP = 64;
    private static final int USUAL_STEP = 1 << 20;

    private final MessageDigest sha;
    private long[] checkpoints = new long[16];
    private int passed;
    private long length;
    private long lastCheckpoint;

    PrefixHash() {
        sha = Sha256.start();
    }

    private PrefixHash(PrefixHash other) {
        sha = other.copyOfSha();
        checkpoints = other.checkpoints.clone();
        passed = other.passed;
        length = other.length;
        lastCheckpoint = other.lastCheckpoint;
    }

    PrefixHash copy() {
        return new PrefixHash(this);
    }

    long length() {
        return length;
    }

    long lastCheckpoint() {
        return lastCheckpoint;
    }

    /** Checkpoints lie at the same lengths in every file. Stores hold their hashes, so this rule is fixed. */
    long nextCheckpoint() {
        long step = Math.max(Math.min(lastCheckpoint / 8, USUAL_STEP), lastCheckpoint / 1024);
        return lastCheckpoint + Math.max(LEAST_STEP, step);
    }

    void add(byte[] bytes, int from, int to) {
        for (int at = from; at < to; ) {
            long next = nextCheckpoint();
            int count = (int) Math.min(to - at, next - length);
            sha.update(bytes, at, count);
            at += count;
            length += count;
            if (length == next) {
                if (passed == checkpoints.length) {
                    checkpoints = Arrays.copyOf(checkpoints, 2 * passed);
                }
                checkpoints[passed++] = ByteBuffer.wrap(digest()).getLong();
                lastCheckpoint = length;
            }
        }
    }

    /** Whether another file has the checkpoint that was passed last. */
    boolean passesThrough(Fingerprint other) {
        return passed == 0
                || (passed <= other.checkpoints().size()
                        && other.checkpoints().get(passed - 1) == checkpoints[passed - 1]);
    }

    String hash() {
        return HexFormat.of().formatHex(digest());
    }

    List<Long> firstCheckpoints(int count) {
        return Arrays.stream(checkpoints, 0, count).boxed().toList();
    }

    int checkpointsPassed() {
        return passed;
    }

    private byte[] digest() {
        return copyOfSha().digest();
    }

    private MessageDigest copyOfSha() {
        try {
            return (MessageDigest) sha.clone();
        } catch (CloneNotSupportedException impossible) {
            throw new IllegalStateException("the JDK's SHA-256 can be copied", impossible);
        }
    }
}
