package org.sal.engine.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.sal.api.Finding;
import org.sal.api.Graph;
import org.sal.engine.Workers;

/** A SHA-256 over what findings say: title, score, times, count, reasons and graph. Equal answers have equal digests. */
public final class Digest {
    private static final int FINDINGS_PER_PART = 1024;
    private static final int ID_DIGITS = 12;

    private final MessageDigest sha;
    private final ByteBuffer pending = ByteBuffer.allocate(4096);

    private Digest() {
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("every Java has SHA-256", impossible);
        }
    }

    /** The hash of the hashes of each 1,024 ranked findings, so that threads can share the work. */
    static String of(List<Finding> ranked, Workers workers) {
        Digest whole = new Digest();
        workers.map(Workers.parts(ranked, FINDINGS_PER_PART), Digest::ofPart).forEach(whole::add);
        return whole.finish();
    }

    /** A short name for a finding, which is the same whenever the finding is. */
    public static String idOf(Finding finding) {
        return ofPart(List.of(finding)).substring(0, ID_DIGITS);
    }

    private static String ofPart(List<Finding> findings) {
        Digest part = new Digest();
        findings.forEach(part::add);
        return part.finish();
    }

    private void add(Finding finding) {
        add(finding.title());
        add(Double.doubleToLongBits(finding.score()));
        add(finding.first());
        add(finding.last());
        add(finding.count());
        add(finding.reasons().size());
        finding.reasons().forEach(this::add);
        add(finding.graph().isPresent() ? 1 : 0);
        finding.graph().ifPresent(this::add);
    }

    private void add(Graph graph) {
        add(graph.nodes().size());
        for (Graph.Node node : graph.nodes()) {
            List.of(node.id(), node.kind(), node.label()).forEach(this::add);
            add(node.events());
        }
        add(graph.edges().size());
        graph.edges()
                .forEach(edge -> List.of(edge.from(), edge.to(), edge.label()).forEach(this::add));
    }

    private void add(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        add(bytes.length);
        if (bytes.length <= pending.remaining()) {
            pending.put(bytes);
        } else {
            flush();
            sha.update(bytes);
        }
    }

    private void add(long number) {
        if (pending.remaining() < Long.BYTES) {
            flush();
        }
        pending.putLong(number);
    }

    private void flush() {
        sha.update(pending.flip());
        pending.clear();
    }

    private String finish() {
        flush();
        return HexFormat.of().formatHex(sha.digest());
    }
}
