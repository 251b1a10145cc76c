package org.sal.formats;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.sal.api.Value;

/** Writes events in one format. Closing it completes the output, and leaves the stream open. */
public interface EventWriter extends Closeable {
    void write(Map<String, Value> event) throws IOException;
}
