package org.sal.storage.folder;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Locks between processes, which end with their process. The system keeps one lock per process and file, and drops it when
 * any handle on that file is closed, so this process's holders are counted here and share one handle.
 */
final class FileLocks {
    private static final Map<Path, Held> HELD = new HashMap<>();

    private static final class Held {
        final FileChannel channel;
        final boolean shared;
        int holders;

        Held(FileChannel channel, boolean shared) {
            this.channel = channel;
            this.shared = shared;
        }
    }

    private FileLocks() {}

    static synchronized @Nullable Closeable alone(Path file) throws IOException {
        if (HELD.containsKey(file)) {
            return null;
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            return channel.tryLock() == null ? null : hold(file, new Held(channel, false));
        } finally {
            closeUnlessHeld(file, channel);
        }
    }

    static synchronized Closeable shared(Path file) throws IOException {
        try {
            while (HELD.containsKey(file) && !HELD.get(file).shared) {
                FileLocks.class.wait();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new java.io.InterruptedIOException();
        }
        Held held = HELD.get(file);
        if (held != null) {
            return hold(file, held);
        }
        // A copy on a read-only medium may lack the file, and has no writer either.
        if (Files.notExists(file)) {
            return () -> {};
        }
        FileChannel channel = FileChannel.open(file);
        try {
            channel.lock(0, Long.MAX_VALUE, true);
            return hold(file, new Held(channel, true));
        } finally {
            closeUnlessHeld(file, channel);
        }
    }

    private static void closeUnlessHeld(Path file, FileChannel channel) throws IOException {
        if (!HELD.containsKey(file)) {
            channel.close();
        }
    }

    private static Closeable hold(Path file, Held held) {
        HELD.put(file, held);
        held.holders++;
        AtomicBoolean released = new AtomicBoolean();
        return () -> {
            if (!released.getAndSet(true)) {
                release(file, held);
            }
        };
    }

    private static synchronized void release(Path file, Held held) throws IOException {
        if (--held.holders == 0) {
            HELD.remove(file);
            FileLocks.class.notifyAll();
            held.channel.close();
        }
    }
}
