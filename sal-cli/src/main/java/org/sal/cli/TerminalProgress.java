package org.sal.cli;

import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.sal.engine.Progress;

/** A progress bar on standard error, once work has taken long enough to need one and if someone is watching. */
final class TerminalProgress implements Progress, AutoCloseable {
    private static final long PATIENCE_NANOS = 700_000_000;
    private static final int PERCENT = 100;
    private static final int MEGABYTE = 1 << 20;

    private final boolean watched = Terminal.errorsAreWatched();
    private final long start = System.nanoTime();
    private @Nullable ProgressBar bar;

    @Override
    public void report(String task, long done, long total) {
        if (watched && System.nanoTime() - start > PATIENCE_NANOS) {
            show(task, done, total);
        }
    }

    private synchronized void show(String task, long done, long total) {
        if (bar == null || !bar.getTaskName().equals(task)) {
            close();
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(total == 0 ? -1 : PERCENT)
                    .setUnit(total == 0 ? " MB" : "", 1)
                    .hideEta()
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new DelegatingProgressBarConsumer(
                            line -> Terminal.errors().print("\r" + line), Math.min(Terminal.width() - 1, 80)))
                    .build();
        }
        bar.stepTo(total == 0 ? done / MEGABYTE : Math.min(PERCENT, done * PERCENT / total));
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
            Terminal.errors().print("\r\033[K");
        }
    }
}
