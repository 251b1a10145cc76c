package org.sal.engine.cases;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * An analysis that can be run again.
 *
 * @param files the SHA-256 of each file, by its path
 * @param imports the same for each import of a store, by its name
 * @param digests by module
 */
public record SavedCase(
        Map<Setting, List<String>> settings,
        Map<String, String> files,
        Map<String, String> imports,
        Map<String, String> digests) {

    /** Inputs without a hash are left out. */
    public static Map<String, String> hashesOf(List<InputHash> inputs) {
        Map<String, String> hashes = new LinkedHashMap<>();
        for (InputHash input : inputs) {
            if (input.sha256() != null) {
                hashes.put(input.name(), input.sha256());
            }
        }
        return hashes;
    }

    /** A sentence for each input that differs in a later run. */
    public List<String> inputsChangedIn(SavedCase later) {
        return Stream.concat(
                        differences("the file ", byWholePath(files), byWholePath(later.files)),
                        differences("the import ", imports, later.imports))
                .toList();
    }

    /** A sentence for each module whose result differs in a later run. */
    public List<String> resultsChangedIn(SavedCase later) {
        return differences("the result of ", digests, later.digests).toList();
    }

    private static Map<String, String> byWholePath(Map<String, String> hashes) {
        Map<String, String> whole = new HashMap<>();
        hashes.forEach((path, hash) ->
                whole.put(Path.of(path).toAbsolutePath().normalize().toString(), hash));
        return whole;
    }

    private static Stream<String> differences(String what, Map<String, String> saved, Map<String, String> found) {
        return Stream.concat(saved.keySet().stream(), found.keySet().stream())
                .distinct()
                .sorted()
                .filter(name -> !Objects.equals(saved.get(name), found.get(name)))
                .map(name -> what
                        + name
                        + (!saved.containsKey(name)
                                ? " is new."
                                : !found.containsKey(name) ? " is missing." : " has changed."));
    }
}
