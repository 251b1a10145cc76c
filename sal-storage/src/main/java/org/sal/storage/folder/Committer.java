package org.sal.storage.folder;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The only writer of a folder's log. Commits that arrive during a sync share the next frame and the next sync. A change
 * reaches the catalog, and so a query, only after it is on the disk.
 */
final class Committer implements Closeable {
    static final String READERS_LOCK = "readers.lock";
    private static final int LEAST_WASTE = 4 << 20;

    private static final class Request {
        final List<Change> changes;
        boolean done;

        @Nullable
        IOException failure;

        Request(List<Change> changes) {
            this.changes = changes;
        }
    }

    private final Disk disk;
    private final Catalog catalog;
    private final Log log;
    private final Queue<Request> waiting = new java.util.concurrent.ConcurrentLinkedQueue<>();
    private long lengthWhenRewritten;
    private boolean closed;

    Committer(Disk disk, Catalog catalog, Log log) {
        this.disk = disk;
        this.catalog = catalog;
        this.log = log;
    }

    void commit(List<Change> changes) {
        Request request = new Request(changes);
        waiting.add(request);
        synchronized (this) {
            if (!request.done) {
                writeWaiting();
            }
            if (request.failure != null) {
                throw Faults.cannot("write to", disk, request.failure);
            }
        }
    }

    private void writeWaiting() {
        List<Request> group =
                Stream.generate(waiting::poll).takeWhile(Objects::nonNull).toList();
        IOException failure = new IOException("writing the log failed");
        try {
            write(group.stream().flatMap(request -> request.changes.stream()).toList());
            failure = null;
        } catch (IOException failed) {
            failure = failed;
        } finally {
            for (Request request : group) {
                request.done = true;
                request.failure = failure;
            }
        }
    }

    private void write(List<Change> changes) throws IOException {
        if (closed) {
            throw new IOException("it is closed");
        }
        if (changes.stream().anyMatch(change -> change instanceof Change.Add add && add.isFile())) {
            disk.syncNames();
        }
        log.append(changes);
        catalog.apply(changes);
    }

    /** Rewrites the log once it has doubled, so the cost per commit stays constant. */
    synchronized void shortenLogIfLong() throws IOException {
        if (log.length() > 2 * lengthWhenRewritten + LEAST_WASTE) {
            shortenLog();
        }
    }

    synchronized void shortenLog() throws IOException {
        if (!closed && log.length() != lengthWhenRewritten) {
            log.rewrite(catalog.asChanges());
            lengthWhenRewritten = log.length();
        }
    }

    /** Deletes the files that nobody needs, unless another process is reading. What cannot be deleted now is tried again later. */
    void collectGarbage() {
        if (catalog.garbage().isEmpty()) {
            return;
        }
        try {
            List<Long> garbage = settledGarbage();
            try (Closeable noReaders = disk.lockAlone(READERS_LOCK)) {
                for (long id : noReaders == null ? List.<Long>of() : garbage) {
                    disk.delete(SegmentIndex.fileName(id));
                    catalog.deleted(id);
                }
            }
        } catch (IOException later) {
            // The files stay on the list, and the next opening finds them too.
        }
    }

    /** A commit that failed may yet lie in the log, naming its files. */
    private synchronized List<Long> settledGarbage() throws IOException {
        if (closed) {
            return List.of();
        }
        log.settle();
        return catalog.garbage();
    }

    @Override
    public synchronized void close() {
        closed = true;
        log.close();
    }
}
