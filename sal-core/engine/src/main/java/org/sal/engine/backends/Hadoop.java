package org.sal.engine.backends;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.engine.ingest.Input;

/** What SAL does with Hadoop. A configuration is a folder of {@code *-site.xml} files. */
public interface Hadoop {
    /** Throws a {@link BackendFailure} if the cluster does not answer. The local runner keeps to so many threads. */
    Cluster connect(@Nullable Path configuration, int threads);

    /** The files at an {@code hdfs://} URL, chosen and ordered as those of a local path are. */
    List<Input> list(String url, @Nullable Path configuration);

    InputStream open(String url, @Nullable Path configuration) throws IOException;
}
