package org.sal.engine.imports;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.sal.api.Origin;
import org.sal.api.SalException;
import org.sal.engine.ingest.Reading;
import org.sal.engine.ingest.WholeReading;
import org.sal.engine.store.Transaction;
import org.sal.formats.ChunkParser;
import org.sal.formats.ChunkReport;
import org.sal.formats.Rejection;
import org.sal.formats.Source;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.event.Draft;
import org.sal.formats.event.EventSink;
import org.sal.formats.event.Stencil;

/** One file on its way into a store. It hashes what is cut, and lets through only the records that end after what is known. */
final class FileImport implements Reading, ChunkCutter.Tap {
    private final Plan plan;
    private final String path;
    private final WholeReading whole;
    private final Oversight oversight;
    private final @Nullable WindowsRecords windowsRecords;
    private final PrefixHash hash;
    private final AtomicLong stored = new AtomicLong();
    private final AtomicLong events = new AtomicLong();
    private final AtomicLong rejected = new AtomicLong();
    private long records;
    private long end;
    private String hashAtEnd = "";
    private int checkpointsAtEnd;
    private long rememberedEnd;
    private boolean mayGrow;
    private volatile @Nullable Origin firstNew;

    /** How the file relates to the import whose name it takes. */
    enum Kind {
        NEW,
        REDONE,
        CONTINUED,
        OLDER_COPY
    }

    /** {@code known} is what the store has of it, which is nothing unless it is continued or an older copy. */
    record Plan(Kind kind, ImportedFile known) {
        long knownBytes() {
            return kind == Kind.OLDER_COPY ? Long.MAX_VALUE : known.content().length();
        }
    }

    /** What reading a file up to some place has left, so that the rest can be read without hashing the start again. */
    record Bookmark(Source.Bookmark place, PrefixHash hash, long records, long events, long rejected) {}

    /** The stream starts at the bookmark, if there is one. */
    FileImport(
            String path,
            InputStream raw,
            Plan plan,
            @Nullable Bookmark from,
            Oversight oversight,
            WindowsRecords windowsRecords)
            throws IOException {
        this.path = path;
        this.plan = plan;
        this.oversight = oversight;
        rememberedEnd = plan.knownBytes();
        if (from == null) {
            hash = new PrefixHash();
            whole = new WholeReading(path, raw, plan.known.written(), plan.known.options(), this);
        } else {
            hash = from.hash().copy();
            records = from.records();
            events.set(from.events());
            rejected.set(from.rejected());
            whole = new WholeReading(path, raw, from.place(), plan.known.options(), this);
        }
        this.windowsRecords = whole.source().isEvtx() && plan.kind != Kind.OLDER_COPY ? windowsRecords : null;
        if (this.windowsRecords != null && plan.kind == Kind.REDONE) {
            windowsRecords.forget(plan.known.name());
        }
    }

    /** Leaves out a last record that may be unfinished. */
    void expectMore() {
        mayGrow = true;
        source().expectMore();
    }

    /** Once all is read. */
    Optional<Bookmark> bookmark() {
        return source().bookmark().map(place -> new Bookmark(place, hash, records, events.get(), rejected.get()));
    }

    String name() {
        return plan.known.name();
    }

    long stored() {
        return stored.get();
    }

    @Override
    public Source source() {
        return whole.source();
    }

    @Override
    public long bytesRead() {
        return whole.bytesRead();
    }

    @Override
    public void passed(Chunk chunk, int length) {
        oversight.reached(chunk.offset() + length);
        if (plan.kind == Kind.OLDER_COPY) {
            return;
        }
        int hashed = 0;
        if (chunk.size() > 0) {
            // With its line's end, a record is final. Without, it may still grow.
            hashed = chunk.span(chunk.size() - 1).to;
            while (hashed < length && (chunk.bytes()[hashed] == '\r' || chunk.bytes()[hashed] == '\n')) {
                hashed++;
            }
            add(chunk.bytes(), 0, hashed);
            end = hash.length();
            hashAtEnd = hash.hash();
            checkpointsAtEnd = hash.checkpointsPassed();
            records += chunk.size();
        }
        add(chunk.bytes(), hashed, length);
        for (int i = 0; firstNew == null && i < chunk.size(); i++) {
            Chunk.Span span = chunk.span(i);
            if (chunk.offset() + span.to > plan.knownBytes()) {
                firstNew = new Origin(name(), span.line, span.position);
            }
        }
    }

    private void add(byte[] bytes, int from, int to) {
        long toKnownEnd = plan.knownBytes() - hash.length();
        int split = toKnownEnd > 0 && toKnownEnd <= to - from ? from + (int) toKnownEnd : from;
        hash.add(bytes, from, split);
        if (split > from && !hash.hash().equals(plan.known.content().hash())) {
            throw replaced();
        }
        hash.add(bytes, split, to);
    }

    @Override
    public void ended() {
        if (plan.kind == Kind.CONTINUED && !mayGrow && hash.length() < plan.knownBytes()) {
            throw replaced();
        }
    }

    private SalException replaced() {
        return new SalException(path + " was replaced while it was read; import it again.");
    }

    @Override
    public ChunkReport parse(ChunkParser parser, Chunk chunk, EventSink sink) {
        long knownInChunk = plan.knownBytes() - chunk.offset();
        ChunkReport report;
        if (plan.kind == Kind.CONTINUED && plan.known.onlyEvents() && chunk.endOfLastRecord() <= plan.knownBytes()) {
            report = new ChunkReport(chunk.size(), Set.of(), List.of(), Map.of());
        } else {
            String name = name();
            int[] added = {0};
            report = whole.parse(parser, chunk, new EventSink() {
                @Override
                public void add(Draft draft, String source, long line, int position) {
                    if (draft.rawTo() > knownInChunk && (windowsRecords == null || windowsRecords.claim(name, draft))) {
                        sink.add(draft, name, line, position);
                        added[0]++;
                    }
                }

                // No Windows log has stencils.
                @Override
                public void add(Stencil stencil, Draft draft, String source, long line, int position) {
                    if (draft.rawTo() > knownInChunk) {
                        sink.add(stencil, draft, name, line, position);
                        added[0]++;
                    }
                }
            });
            stored.addAndGet(added[0]);
            Origin first = firstNew;
            oversight.parsed(
                    added[0],
                    report.rejections().stream()
                            .filter(bad -> first != null && bad.line() >= first.line())
                            .map(bad -> new Rejection(name, bad.line(), bad.reason(), bad.text()))
                            .toList());
        }
        events.addAndGet(report.events());
        rejected.addAndGet(report.rejections().size());
        return report;
    }

    /** What is cut so far, whether or not it holds an event. */
    ImportedFile soFar() {
        ImportedFile known = plan.known;
        return end <= plan.knownBytes()
                ? known
                : new ImportedFile(
                        known.name(),
                        known.imported(),
                        known.written(),
                        known.options(),
                        new Fingerprint(end, hashAtEnd, hash.firstCheckpoints(checkpointsAtEnd), source().header()),
                        events.get(),
                        rejected.get(),
                        events.get() == records);
    }

    /**
     * Adds the progress to the transaction that holds its events. A file without any event is not remembered, so it can be
     * tried again with another format.
     */
    Optional<ImportedFile> remember(Transaction transaction) {
        if (end <= rememberedEnd || events.get() == 0) {
            return Optional.empty();
        }
        if (rememberedEnd == plan.knownBytes()) {
            if (plan.kind == Kind.REDONE) {
                transaction.removeFrom(new Origin(name(), 0, 0));
            } else if (plan.kind == Kind.CONTINUED && firstNew != null) {
                // A last record that has grown replaces its provisional self.
                transaction.removeFrom(firstNew);
            }
        }
        rememberedEnd = end;
        ImportedFile file = soFar();
        transaction.mark(ImportedFile.keyOf(name()), file.toMark());
        if (windowsRecords != null) {
            windowsRecords.remember(name(), transaction);
        }
        return Optional.of(file);
    }
}
