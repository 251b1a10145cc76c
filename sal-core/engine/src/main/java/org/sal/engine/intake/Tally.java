package org.sal.engine.intake;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import org.sal.formats.Rejection;

/** What came of one source's records in one commit. It holds no more rejections than will be kept. */
public final class Tally {
    private final Deque<Rejection> latest = new ArrayDeque<>();
    private long stored;
    private long rejected;

    public void addStored(long events) {
        stored += events;
    }

    public void add(Rejection rejection) {
        rejected++;
        if (latest.size() == RejectedRecords.MOST_OF_A_SOURCE) {
            latest.removeFirst();
        }
        String text = rejection.text();
        latest.add(new Rejection(
                rejection.file(),
                rejection.line(),
                rejection.reason(),
                text.substring(0, Math.min(text.length(), RejectedRecords.MOST_CHARACTERS))));
    }

    long stored() {
        return stored;
    }

    long rejected() {
        return rejected;
    }

    Collection<Rejection> latest() {
        return latest;
    }
}
