package org.sal.engine.intake;

import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;

/**
 * How far one partition of a topic is read. It is a mark beside the events.
 *
 * @param topicId tells the topic from an earlier one of its name
 * @param next the offset of the first message that is not read; {@link #START} before any
 * @param linesBefore what keeps lines unique where offsets have started over
 */
public record TopicPlace(String topicId, long next, long linesBefore) {
    public static final long START = -1;

    private static final String PREFIX = "offset/";

    /** Where to go on with a source. A topic that was made anew is read from its start. */
    public static TopicPlace of(Intake intake, String source, String topicId) {
        byte[] mark = intake.store().marks(keyOf(source)).get(keyOf(source));
        if (mark == null) {
            return new TopicPlace(topicId, START, 0);
        }
        BytesIn in = new BytesIn(mark);
        TopicPlace known = new TopicPlace(in.getText(), in.getLong(), in.getLong());
        return known.topicId.equals(topicId) ? known : new TopicPlace(topicId, START, known.lastLine());
    }

    public long lineOf(long offset) {
        return linesBefore + offset + 1;
    }

    private long lastLine() {
        return linesBefore + Math.max(0, next);
    }

    /** Going back, as after a broker has lost its last messages, uses no line again. */
    public TopicPlace movedTo(long offset) {
        return new TopicPlace(topicId, offset, offset >= next ? linesBefore : lastLine() - offset);
    }

    static String keyOf(String source) {
        return PREFIX + source;
    }

    byte[] toMark() {
        BytesOut out = new BytesOut();
        out.putText(topicId);
        out.putLong(next);
        out.putLong(linesBefore);
        return out.take();
    }
}
