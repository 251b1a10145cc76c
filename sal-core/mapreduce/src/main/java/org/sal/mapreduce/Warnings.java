package org.sal.mapreduce;

import java.io.Closeable;
import java.io.DataInput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.engine.ingest.ReadListener;
import org.sal.formats.Rejection;

/** A mapper's listener, which writes all that it hears to a file for the client's listener. */
record Warnings(DataOutputStream out) implements ReadListener, Closeable {
    private static final Codec<List<String>> TEXTS = Codecs.listOf(Codecs.TEXT);
    private static final long SENTENCE = 0;
    private static final long END = -1;

    @Override
    public void warn(String sentence) {
        write(SENTENCE, sentence);
    }

    @Override
    public void rejected(Rejection rejection) {
        write(rejection.line(), rejection.file(), rejection.reason(), rejection.text());
    }

    private void write(long line, String... texts) {
        try {
            out.writeLong(line);
            TEXTS.write(List.of(texts), out);
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            out.writeLong(END);
        }
    }

    static void replay(DataInput in, long linesBefore, ReadListener listener) throws IOException {
        for (long line = in.readLong(); line != END; line = in.readLong()) {
            List<String> texts = TEXTS.read(in);
            if (line == SENTENCE) {
                listener.warn(texts.get(0));
            } else {
                listener.rejected(new Rejection(texts.get(0), linesBefore + line, texts.get(1), texts.get(2)));
            }
        }
    }
}
