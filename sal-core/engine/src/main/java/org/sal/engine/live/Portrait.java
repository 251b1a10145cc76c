package org.sal.engine.live;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import org.sal.api.Aggregate;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Finding;
import org.sal.engine.report.ResultJson;

/**
 * An incident as it was at one moment, in a form that can be stored.
 *
 * @param json its fields as {@code sal analyze} writes them, without rank and id
 * @param evidence its largest aggregates, by which it is recognised after a restart
 */
public record Portrait(String json, long events, List<Aggregate> evidence) {
    private static final int MOST_AGGREGATES = 10_000;
    private static final Codec<List<Aggregate>> AGGREGATES = Codecs.listOf(Codecs.AGGREGATE);

    static Portrait of(Finding finding) {
        return new Portrait(
                ResultJson.fieldsOf(finding),
                finding.count(),
                Overlaps.evidenceOf(finding).stream()
                        .sorted(Comparator.comparingLong(aggregate -> -aggregate.count()))
                        .limit(MOST_AGGREGATES)
                        .toList());
    }

    public byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new ZstdOutputStream(bytes)))) {
            Codecs.TEXT.write(json, out);
            out.writeLong(events);
            AGGREGATES.write(evidence, out);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    public static Portrait read(byte[] bytes) throws IOException {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(new ZstdInputStream(new ByteArrayInputStream(bytes))))) {
            return new Portrait(Codecs.TEXT.read(in), in.readLong(), AGGREGATES.read(in));
        }
    }
}
