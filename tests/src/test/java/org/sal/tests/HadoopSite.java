package org.sal.tests;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes a folder of Hadoop's configuration. */
final class HadoopSite {
    static final String SPLIT_BYTES = "mapreduce.input.fileinputformat.split.maxsize";

    private HadoopSite() {}

    static Path write(Path folder, String file, Map<String, ?> settings) {
        return Served.unchecked(() -> Files.writeString(
                        Files.createDirectories(folder).resolve(file),
                        settings.entrySet().stream()
                                .map(setting -> "<property><name>" + setting.getKey() + "</name><value>"
                                        + setting.getValue() + "</value></property>\n")
                                .collect(Collectors.joining("", "<configuration>\n", "</configuration>\n")))
                .getParent());
    }
}
