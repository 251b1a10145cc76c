package org.sal.engine.ingest;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Archive;
import org.sal.formats.bytes.Archives;

/** The inputs that are yet to be read, with each archive's files in its place. */
public final class InputQueue {
    private final List<Input> inputs;
    private final boolean unpacks;
    private boolean isAll = true;
    private int taken;
    private long bytesBefore;
    private @Nullable Input head;
    private @Nullable Archive archive;
    private @Nullable BoundedInputStream archiveBytes;

    private InputQueue(List<Input> inputs, boolean unpacks) {
        this.inputs = inputs;
        this.unpacks = unpacks;
    }

    public static InputQueue unpacking(List<Input> inputs) {
        return new InputQueue(inputs, true);
    }

    /** For a share of what was given, so an input that cannot be read is skipped even if it is the only one. */
    public InputQueue amongOthers() {
        isAll = false;
        return this;
    }

    /** It opens none of them. */
    static InputQueue asGiven(List<Input> inputs) {
        return new InputQueue(inputs, false);
    }

    boolean hasMore() {
        return head != null || archive != null || taken < inputs.size();
    }

    /** Whether an input is all that was given. */
    boolean isAlone(Input input) {
        return isAll && inputs.size() == 1 && inputs.get(0).name().equals(input.name());
    }

    /** The name of the given input that is being read. */
    String givenName() {
        return inputs.get(taken - 1).name();
    }

    /** The next input, which stays that until {@link #remove}. Null if an archive has just begun or ended. */
    @Nullable
    Input peek() throws IOException {
        if (head == null && archive != null) {
            Archive.Member member = archive.next();
            if (member == null) {
                close();
            } else {
                head = new Input(member.name(), null, 0, member.written(), member.bytes());
            }
        } else if (head == null) {
            bytesBefore += taken == 0 ? 0 : inputs.get(taken - 1).bytes();
            Input next = inputs.get(taken++);
            head = unpacks ? unlessArchive(next) : next;
        }
        return head;
    }

    private @Nullable Input unlessArchive(Input input) throws IOException {
        InputStream in = new BufferedInputStream(input.open());
        try {
            if (Archives.isOne(in)) {
                archiveBytes = BoundedInputStream.builder().setInputStream(in).get();
                archive = new Archive(input.name(), archiveBytes);
                return null;
            }
        } catch (IOException unreadable) {
            IOUtils.closeQuietly(in);
            throw unreadable;
        }
        if (!input.isFile()) {
            return new Input(input.name(), null, input.bytes(), input.written(), in);
        }
        in.close();
        return input;
    }

    void remove() {
        head = null;
    }

    long totalBytes() {
        return inputs.stream().mapToLong(Input::bytes).sum();
    }

    /** How much of all inputs is read, if so much of the current one is. */
    long bytesRead(long ofCurrent) {
        return bytesBefore + (archiveBytes == null ? ofCurrent : archiveBytes.getCount());
    }

    void close() {
        IOUtils.closeQuietly(archive);
        archive = null;
        archiveBytes = null;
    }
}
