package org.sal.engine.backends;

import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads Hadoop when it is first needed, in a class loader of its own. */
public final class HadoopLibraries {
    private static @Nullable Hadoop loaded;

    private HadoopLibraries() {}

    public static synchronized Hadoop load() {
        if (loaded == null) {
            Path folder = Libraries.of("mapreduce");
            try {
                List<URL> jars = new ArrayList<>();
                for (Path jar : Libraries.jarsIn(folder)) {
                    jars.add(jar.toUri().toURL());
                }
                loaded = new URLClassLoader("sal-hadoop", jars.toArray(URL[]::new), Hadoop.class.getClassLoader())
                        .loadClass("org.sal.mapreduce.HadoopClient")
                        .asSubclass(Hadoop.class)
                        .getConstructor()
                        .newInstance();
            } catch (MalformedURLException | ReflectiveOperationException | LinkageError broken) {
                throw new BackendFailure("cannot load Hadoop from " + folder + ": " + broken + ".", broken);
            }
        }
        return loaded;
    }

    /** The folder that {@code HADOOP_CONF_DIR} names. */
    public static @Nullable Path configuration() {
        String folder = System.getenv().getOrDefault("HADOOP_CONF_DIR", "");
        return folder.isEmpty() ? null : Path.of(folder);
    }

    public static boolean describesYarn(@Nullable Path configuration) {
        return configuration != null && Files.exists(configuration.resolve("yarn-site.xml"));
    }
}
