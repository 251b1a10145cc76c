package org.sal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Spreads work over a fixed number of threads, the caller's among them. The first failure stops it and is rethrown. */
public final class Workers {
    private static final ThreadLocal<Boolean> BUSY = ThreadLocal.withInitial(() -> false);

    private static final int MOST_STRETCHES = 4096;

    private final int threads;

    public Workers(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("work needs a thread");
        }
        this.threads = threads;
    }

    public static Workers onAllCores() {
        return new Workers(Runtime.getRuntime().availableProcessors());
    }

    public int threads() {
        return threads;
    }

    /** Runs tasks 0 to just below {@code count}. Called from within a task, it stays on that task's thread. */
    public void forEach(int count, IntConsumer task) {
        boolean nested = BUSY.get();
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable loop = () -> {
            BUSY.set(true);
            try {
                for (int index = next.getAndIncrement();
                        index < count && failure.get() == null;
                        index = next.getAndIncrement()) {
                    task.accept(index);
                }
            } catch (RuntimeException | Error failed) {
                failure.compareAndSet(null, failed);
            } finally {
                BUSY.set(nested);
            }
        };
        List<Thread> helpers = new ArrayList<>();
        for (int helper = 1; helper < Math.min(threads, count) && !nested; helper++) {
            Thread thread = new Thread(loop, "sal-worker-" + helper);
            thread.setDaemon(true);
            thread.start();
            helpers.add(thread);
        }
        loop.run();
        helpers.forEach(Workers::join);
        if (failure.get() instanceof Error error) {
            throw error;
        }
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
    }

    public <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> work) {
        return map(items, work, index -> {});
    }

    /** Keeps the order. Now and then it tells {@code reached} the index of an item that it is about to take. */
    public <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> work, IntConsumer reached) {
        List<R> results = new ArrayList<>(Collections.nCopies(items.size(), null));
        // Threads that took single items in turn would fight over each line of the cache.
        int stretch = items.size() / MOST_STRETCHES + 1;
        forEach((items.size() + stretch - 1) / stretch, part -> {
            reached.accept(part * stretch);
            for (int index = part * stretch; index < Math.min(items.size(), (part + 1) * stretch); index++) {
                results.set(index, work.apply(items.get(index)));
            }
        });
        return results;
    }

    /** Cuts a list into parts of a size that does not depend on the number of threads. */
    public static <T> List<List<T>> parts(List<T> items, int size) {
        List<List<T>> parts = new ArrayList<>();
        for (int from = 0; from < items.size(); from += size) {
            parts.add(items.subList(from, Math.min(from + size, items.size())));
        }
        return parts;
    }

    /** A stable sort: each thread sorts a part, and the JDK's sort then only merges them. */
    public <T> List<T> sorted(Collection<T> items, Comparator<? super T> order) {
        @SuppressWarnings("unchecked") // The array never leaves as one.
        T[] all = (T[]) items.toArray();
        int part = Math.max(4096, all.length / threads + 1);
        forEach(
                (all.length + part - 1) / part,
                index -> Arrays.sort(all, index * part, Math.min(all.length, (index + 1) * part), order));
        Arrays.sort(all, order);
        return Arrays.asList(all);
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }
}
