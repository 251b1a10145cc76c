package org.sal.engine.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.formats.ChunkReport;
import org.sal.formats.ReadOptions;
import org.sal.formats.Rejection;
import org.sal.formats.Source;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.bytes.Decompressed;

/** Stores the bodies of requests, each whole or not at all, and once for each key. */
public final class Requests {
    private static final String BODY = "the body";
    private static final int MOST_WARNINGS = 10;

    private final Intake intake;
    private final long mostBytes;
    private final IdempotencyKeys keys;

    /** {@code mostBytes} holds for a body as it is unpacked. */
    public Requests(Intake intake, long mostBytes, int mostKeys) {
        this.intake = intake;
        this.mostBytes = mostBytes;
        keys = new IdempotencyKeys(intake.store(), mostKeys);
    }

    /** Returns once the events are on the disk and visible. A key belongs to its source. */
    public Receipt take(String source, @Nullable String key, InputStream body, ReadOptions options) throws IOException {
        try (IdempotencyKeys.Claim claim = key == null ? null : keys.claim(source, key);
                Decompressed unpacked = unpack(body)) {
            CheckedInputStream content =
                    new CheckedInputStream(new Limited(unpacked, "the unpacked body", mostBytes), new CRC32C());
            if (claim != null && claim.earlier().isPresent()) {
                IOUtils.consume(content);
                requireWhole(unpacked);
                return repeated(
                        source, claim.earlier().get(), content.getChecksum().getValue());
            }
            try (Delivery delivery = intake.begin()) {
                Set<String> warnings = read(delivery, source, content, unpacked, options);
                requireWhole(unpacked);
                Tally tally = delivery.tally(source);
                if (claim == null) {
                    delivery.commit();
                } else {
                    claim.commit(
                            delivery,
                            new IdempotencyKeys.Use(
                                    content.getChecksum().getValue(), tally.stored(), tally.rejected()));
                }
                return new Receipt(
                        tally.stored() + tally.rejected(), tally.stored(), 0, tally.rejected(), List.copyOf(warnings));
            }
        }
    }

    private static Decompressed unpack(InputStream body) {
        try {
            return new Decompressed(CloseShieldInputStream.wrap(body));
        } catch (SalException unknown) {
            throw unreadable(unknown);
        }
    }

    private Receipt repeated(String source, IdempotencyKeys.Use earlier, long checksum) {
        if (earlier.checksum() != checksum) {
            throw new SalException(
                    "this Idempotency-Key was used for another body, so nothing was stored; give each body a key of its own.");
        }
        intake.sources().count(source, Sources.Outcome.DUPLICATE, earlier.events());
        return new Receipt(earlier.events() + earlier.rejected(), 0, earlier.events(), earlier.rejected(), List.of());
    }

    private Set<String> read(
            Delivery delivery, String source, InputStream content, Decompressed unpacked, ReadOptions options)
            throws IOException {
        byte[] start = content.readNBytes(RejectedRecords.MOST_CHARACTERS);
        Source records;
        try {
            records = new Source(
                    source,
                    new SequenceInputStream(new ByteArrayInputStream(start), content),
                    Instant.now(),
                    options,
                    ChunkCutter.Tap.NONE);
        } catch (SalException unknown) {
            requireWhole(unpacked);
            delivery.tally(source)
                    .add(new Rejection(
                            source,
                            intake.lineNumbers().take(source, 1),
                            Messages.reasonOf(unknown),
                            new String(start, UTF_8)));
            delivery.commit();
            throw unreadable(unknown);
        }
        Set<String> warnings = new LinkedHashSet<>();
        Chunk chunk = delivery.chunk();
        while (records.next(chunk)) {
            long shift = renumber(source, chunk);
            ChunkReport report = delivery.add(source, (parser, sink) -> parser.parse(records, chunk, sink));
            Stream.concat(
                            report.rejections().stream()
                                    .map(bad -> "line " + (bad.line() - shift) + ": " + bad.reason() + "."),
                            report.guesses().entrySet().stream()
                                    .filter(guess -> !guess.getKey().equals("encoding"))
                                    .map(guess -> BODY + ": " + guess.getValue().replace("; --", "; the parameter ")))
                    .limit(Math.max(0, MOST_WARNINGS - warnings.size()))
                    .forEach(warnings::add);
        }
        return warnings;
    }

    /** Turns the body's line numbers into the source's, and returns the difference. */
    private long renumber(String source, Chunk chunk) {
        long first = chunk.span(0).line;
        long shift = intake.lineNumbers().take(source, chunk.span(chunk.size() - 1).line - first + 1) - first;
        for (int i = 0; i < chunk.size(); i++) {
            chunk.span(i).line += shift;
        }
        return shift;
    }

    private static void requireWhole(Decompressed unpacked) {
        if (unpacked.damage() != null) {
            throw new UsageException("nothing was stored: " + unpacked.damage() + ".");
        }
    }

    private static SalException unreadable(SalException cause) {
        return new SalException("cannot read " + BODY + ": " + cause.getMessage(), cause);
    }
}
