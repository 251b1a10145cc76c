package org.sal.engine.live;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.engine.Conflict;

/**
 * What analysts have made of an incident.
 *
 * @param version how often it was changed; 0 if nobody has touched it
 * @param eventsWhenClosed how many events the incident had when it was last closed
 */
public record Triage(
        Status status, @Nullable String verdict, @Nullable String assignee, long version, long eventsWhenClosed) {
    public static final Triage UNTOUCHED = new Triage(Status.NEW, null, null, 0, 0);
    private static final int LONGEST_TEXT = 100;

    /** How far the work has come. */
    public enum Status {
        NEW,
        INVESTIGATING,
        CLOSED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A change by an analyst. Null leaves a part as it is, and empty text clears it.
     *
     * @param seenVersion if given, the change is refused when someone else has changed the triage since
     */
    public record Change(
            @Nullable Status status,
            @Nullable String verdict,
            @Nullable String assignee,
            @Nullable Long seenVersion) {}

    public boolean isTouched() {
        return version > 0;
    }

    Triage touched() {
        return new Triage(status, verdict, assignee, version + 1, eventsWhenClosed);
    }

    Triage after(Change change, long events) {
        if (change.seenVersion != null && change.seenVersion != version) {
            throw new Conflict(
                    "someone has changed this incident meanwhile; it is now " + this + ", at version " + version + ".");
        }
        return new Triage(
                Objects.requireNonNullElse(change.status, status),
                text("verdict", change.verdict, verdict),
                text("assignee", change.assignee, assignee),
                version + 1,
                change.status == Status.CLOSED ? events : eventsWhenClosed);
    }

    private static @Nullable String text(String name, @Nullable String given, @Nullable String before) {
        if (given != null && given.length() > LONGEST_TEXT) {
            throw new UsageException("'" + name + "' may have " + LONGEST_TEXT + " characters; a note takes more.");
        }
        return given == null ? before : given.isBlank() ? null : given.strip();
    }

    /** Work under way on either part goes on, and the whole is closed only if every part that was touched is. */
    Triage mergedWith(Triage other) {
        if (!isTouched() || !other.isTouched()) {
            return isTouched() ? this : other;
        }
        Status both = status == other.status
                ? status
                : status == Status.INVESTIGATING || other.status == Status.INVESTIGATING
                        ? Status.INVESTIGATING
                        : Status.NEW;
        return new Triage(
                both,
                verdict != null ? verdict : other.verdict,
                assignee != null ? assignee : other.assignee,
                Math.max(version, other.version) + 1,
                eventsWhenClosed + other.eventsWhenClosed);
    }

    /** For a part that has split off, with so many of the events. */
    Triage forPart(long events) {
        return new Triage(status, verdict, assignee, version, Math.min(eventsWhenClosed, events));
    }

    /** How many events have come since it was closed. */
    public long newEvents(long events) {
        return status == Status.CLOSED ? Math.max(0, events - eventsWhenClosed) : 0;
    }

    @Override
    public String toString() {
        return status
                + (verdict == null ? "" : ", verdict " + verdict)
                + (assignee == null ? "" : ", assigned to " + assignee);
    }
}
