package org.sal.engine.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongPredicate;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.engine.FileErrors;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.imports.GrowingFile;
import org.sal.engine.imports.Importer;
import org.sal.engine.imports.Oversight;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.store.StoreException;
import org.sal.formats.Rejection;

/** One file of a watched path, under whichever name it has by now. */
final class FollowedFile implements Closeable, ReadListener {
    /** A file that must be read from its start each time gets a tenth of the time. */
    private static final int PAUSE_FACTOR = 9;

    private static final int BYTES_THAT_SHOW_A_FORMAT = 1 << 16;

    private final Intake intake;
    private final WatchedPath.Terms terms;
    private final GrowingFile growing;
    private final Set<String> warned = new HashSet<>();
    private WatchedFiles.Found seen;
    private State state;
    private boolean listed = true;
    private Instant changed;
    private Instant notBefore = Instant.MIN;
    private @Nullable FileChannel channel;
    private Set<Rejection> rejectedLastTime = Set.of();

    private enum State {
        UNREAD,
        BUT_FOR_ITS_END,
        READ
    }

    FollowedFile(Intake intake, WatchedPath.Terms terms, WatchedFiles.Found found, LongPredicate wasRead, Instant now) {
        this.intake = intake;
        this.terms = terms;
        growing = new GrowingFile(intake.store(), terms.options(), this);
        seen = found;
        changed = found.written().isBefore(now) ? found.written() : now;
        state = wasRead.test(signature()) ? State.READ : State.UNREAD;
    }

    /** Tells this file, as it is now, from any other. */
    long signature() {
        return UUID.nameUUIDFromBytes((seen.identity() + " " + seen.bytes() + " " + seen.written()).getBytes(UTF_8))
                .getLeastSignificantBits();
    }

    Path path() {
        return seen.path();
    }

    boolean isRead() {
        return state == State.READ;
    }

    boolean isOpen() {
        return channel != null;
    }

    boolean hasRestedFor(Duration time, Instant now) {
        return !now.isBefore(changed.plus(time));
    }

    void see(WatchedFiles.Found found, Instant now) {
        listed = true;
        compare(found, now);
    }

    private void compare(WatchedFiles.Found found, Instant now) {
        if (found.bytes() != seen.bytes() || !found.written().equals(seen.written())) {
            state = State.UNREAD;
            changed = now;
        }
        seen = found;
    }

    /** For a file that has left the watched path while it is open. Its writer may not know that yet. */
    void seeUnlisted(Instant now) throws IOException {
        changed = listed ? now : changed;
        listed = false;
        if (channel != null) {
            compare(new WatchedFiles.Found(seen.path(), seen.identity(), channel.size(), seen.written()), now);
        }
    }

    /** Does nothing if another file has taken the name since it was listed. */
    void open() throws IOException {
        if (channel == null) {
            try {
                channel = FileChannel.open(seen.path());
                BasicFileAttributes about = Files.readAttributes(seen.path(), BasicFileAttributes.class);
                if (!WatchedFiles.Found.of(seen.path(), about).identity().equals(seen.identity())) {
                    close();
                }
            } catch (NoSuchFileException rotated) {
                close();
            }
        }
    }

    /** Imports what is new. An unfinished last record waits until the file has settled. */
    void read(Instant now) throws IOException {
        boolean settled = hasRestedFor(terms.settle(), now);
        if (state == State.READ || (state == State.BUT_FOR_ITS_END && !settled) || now.isBefore(notBefore)) {
            return;
        }
        open();
        FileChannel file = channel;
        if (file != null) {
            intake.requireRoom();
            intake.betweenImports(() -> {
                long start = System.nanoTime();
                state = importNew(file, settled);
                notBefore = growing.hasBookmark() ? now : now.plusNanos(PAUSE_FACTOR * (System.nanoTime() - start));
                return state;
            });
        }
    }

    private State importNew(FileChannel file, boolean settled) {
        Input input = new Input(seen.path().toString(), seen.path(), seen.bytes(), seen.written());
        // The store forgets a file without any event, so that file's rejected records come up at each reading.
        Set<Rejection> rejected = new HashSet<>();
        Oversight oversight = new CountedImport(
                intake, terms.source(), bytes -> terms.requireRunning().run(), bad -> {
                    if (rejected.size() < RejectedRecords.MOST_OF_A_SOURCE) {
                        rejected.add(withoutText(bad));
                    }
                    return !rejectedLastTime.contains(withoutText(bad));
                });
        try {
            if (!growing.hasBookmark() && Files.exists(seen.path()) && input.isArchive()) {
                // An archive does not grow, so it is read once it is whole.
                if (settled) {
                    new Importer(intake.store(), terms.options(), false, this, oversight)
                            .runEvenIfEmpty(List.of(input), Workers.onAllCores(), Progress.NONE);
                }
                return settled ? State.READ : State.BUT_FOR_ITS_END;
            }
            boolean all = state == State.UNREAD && growing.readWholeRecords(input, file, oversight);
            rejectedLastTime = Set.copyOf(rejected);
            if (!all && settled) {
                growing.readToTheEnd(input, file, oversight).ifPresent(this::refuse);
            }
            return all || settled ? State.READ : State.BUT_FOR_ITS_END;
        } catch (StoreException notTheFilesFault) {
            throw notTheFilesFault;
        } catch (SalException unreadable) {
            // A short file's first record may be half written.
            if (settled || seen.bytes() > BYTES_THAT_SHOW_A_FORMAT) {
                refuse(Messages.reasonOf(unreadable));
            }
            return settled ? State.READ : State.BUT_FOR_ITS_END;
        } catch (IOException failed) {
            throw FileErrors.cannot("read", seen.path(), failed);
        }
    }

    private static Rejection withoutText(Rejection bad) {
        return new Rejection("", bad.line(), bad.reason() + bad.text().hashCode(), "");
    }

    /** Trouble with the file as a whole is kept like a record, once. */
    private void refuse(String reason) {
        if (!warned.contains(reason)) {
            try (Delivery delivery = intake.begin()) {
                delivery.tally(terms.source()).add(new Rejection(seen.path().toString(), 0, reason, ""));
                delivery.commit();
            }
            warned.add(reason);
        }
    }

    @Override
    public void warn(String sentence) {
        // A sentence about a guess ends in a hint at an option, and one about damage counts events that may yet come.
        String fact = sentence.substring(0, sentence.contains("; ") ? sentence.lastIndexOf("; ") : sentence.length());
        if (warned.add(fact)) {
            terms.warnings().accept(fact + ".");
        }
    }

    @Override
    public void rejected(Rejection rejection) {
        // The oversight hears of those that are new.
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(channel);
        channel = null;
    }
}
