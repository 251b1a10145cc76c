package org.sal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The same work on many items, written twice: in OpenCL C for a device, and in Java. Both give the same bits. */
public interface Kernel {
    /** OpenCL C with one {@code kernel} function, which takes the buffers in order. Its global id is the item. */
    String source();

    /** Above one, each item is a work group of so many work items, which can share local memory. Its group id is the item. */
    default int lanes() {
        return 1;
    }

    /** The Java twin, for one item. Items run at once, so each writes only to places of its own. */
    void run(int item, Buffers buffers);

    /** The text of a file that lies beside a class in its JAR. */
    static String sourceBeside(Class<?> type, String file) {
        try (InputStream in = type.getResourceAsStream(file)) {
            if (in == null) {
                throw new IllegalArgumentException("there is no " + file + " beside " + type.getName());
            }
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
