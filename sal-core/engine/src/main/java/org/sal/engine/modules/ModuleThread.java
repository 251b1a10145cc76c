package org.sal.engine.modules;

import java.time.Duration;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Words;

/**
 * Runs a module's code on a new thread, which takes its thread locals with it when it ends. A failure comes back as text,
 * since an exception would keep the module's classes loaded.
 *
 * <p>It is never interrupted: that would close any file channel that it is reading from, for every other reader too.
 */
public final class ModuleThread<T> {
    private static final int LONGEST_FAILURE = 2000;

    private final Thread thread;
    private volatile @Nullable T value;
    private volatile String failure;

    /** Starts at once. {@code failing} begins the sentence about a failure that is not a {@link SalException}. */
    public ModuleThread(String failing, Callable<T> work) {
        failure = failing + ", and gave no reason.";
        thread = new Thread(() -> run(failing, work), "sal-module");
        thread.setDaemon(true);
        thread.start();
    }

    private void run(String failing, Callable<T> work) {
        try {
            value = work.call();
        } catch (Throwable thrown) {
            failure = Words.shorten(
                    thrown instanceof SalException
                            ? String.valueOf(thrown.getMessage())
                            : failing + ": " + reason(thrown) + ".",
                    LONGEST_FAILURE);
        }
    }

    /** What a constructor or an initialiser throws arrives wrapped. */
    private static String reason(Throwable thrown) {
        Throwable cause = thrown.getCause();
        return cause != null
                        && (thrown instanceof ServiceConfigurationError
                                || thrown instanceof ExceptionInInitializerError)
                ? reason(cause)
                : thrown.toString();
    }

    public boolean endsWithin(Duration time) {
        try {
            thread.join(Math.max(1, time.toMillis()));
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
        return !isRunning();
    }

    boolean isRunning() {
        return thread.isAlive();
    }

    /** What the work gave, once it has ended. Its failure is thrown as a {@link SalException}. */
    public T result() {
        T given = value;
        if (given == null) {
            throw new SalException(failure);
        }
        return given;
    }
}
