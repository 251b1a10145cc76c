package org.sal.engine.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.sal.api.SalException;
import org.sal.engine.FileErrors;
import org.sal.formats.Spelling;
import org.sal.formats.environment.YamlFile;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.Node;

/** A {@link SavedCase} as YAML. Its paths lead from the file's own folder, so that a case can move with its inputs. */
public final class CaseFile {
    private static final List<String> PARTS = List.of("settings", "files", "imports", "digests");

    private CaseFile() {}

    public static void write(SavedCase saved, Path file) {
        Path folder = file.toAbsolutePath().normalize().resolveSibling("");
        UnaryOperator<String> relative =
                path -> "./" + folder.relativize(Path.of(path).toAbsolutePath().normalize());
        Map<String, Object> settings = new LinkedHashMap<>();
        saved.settings().forEach((setting, values) -> {
            List<String> written = values.stream()
                    .map(value -> setting.withPath(value, relative))
                    .toList();
            settings.put(setting.key(), setting.repeats() ? written : written.get(0));
        });
        Map<String, Map<String, ?>> parts = new LinkedHashMap<>();
        parts.put("settings", settings);
        parts.put("files", renamed(saved.files(), relative));
        parts.put("imports", saved.imports());
        parts.put("digests", saved.digests());
        parts.values().removeIf(Map::isEmpty);
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        options.setSplitLines(false);
        try {
            Files.writeString(
                    file, "# Run this case again with: sal analyze --job FILE\n" + new Yaml(options).dump(parts));
        } catch (IOException failed) {
            throw FileErrors.cannot("write", file, failed);
        }
    }

    public static SavedCase read(Path file) {
        YamlFile yaml = new YamlFile(file.toString());
        Node root;
        try {
            root = yaml.root(
                    new StringReader(new String(Files.readAllBytes(file), UTF_8)), "let --save-job write a case");
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", file, unreadable);
        }
        Map<String, List<YamlFile.Member>> parts = new HashMap<>();
        for (YamlFile.Member part : yaml.members(root, "a case", "the file that --save-job writes")) {
            requireAmong(PARTS, part);
            parts.put(part.key(), yaml.members(part.value(), part.key(), "{name: value}"));
        }
        Function<String, Map<String, String>> hashes = part -> hashesIn(parts.getOrDefault(part, List.of()), yaml);
        if (hashes.apply("digests").isEmpty()) {
            throw new SalException(file + " has no digests to compare with; --save-job writes a whole case.");
        }
        UnaryOperator<String> resolved = path -> {
            String found = file.resolveSibling(path).normalize().toString();
            return found.contains("/") ? found : "./" + found;
        };
        return new SavedCase(
                settingsIn(parts.getOrDefault("settings", List.of()), yaml, resolved),
                renamed(hashes.apply("files"), resolved),
                hashes.apply("imports"),
                hashes.apply("digests"));
    }

    private static Map<Setting, List<String>> settingsIn(
            List<YamlFile.Member> members, YamlFile yaml, UnaryOperator<String> resolved) {
        List<String> keys = Stream.of(Setting.values()).map(Setting::key).toList();
        Map<Setting, List<String>> settings = new EnumMap<>(Setting.class);
        for (YamlFile.Member member : members) {
            requireAmong(keys, member);
            Setting setting = List.of(Setting.values()).get(keys.indexOf(member.key()));
            List<Node> values = setting.repeats() ? yaml.items(member.value()) : List.of(member.value());
            settings.put(
                    setting,
                    values.stream()
                            .map(value -> setting.withPath(yaml.text(value, "a value of " + member.key()), resolved))
                            .toList());
        }
        return settings;
    }

    private static Map<String, String> hashesIn(List<YamlFile.Member> members, YamlFile yaml) {
        Map<String, String> hashes = new LinkedHashMap<>();
        members.forEach(member -> hashes.put(member.key(), yaml.text(member.value(), "a hash")));
        return hashes;
    }

    private static void requireAmong(List<String> known, YamlFile.Member member) {
        if (!known.contains(member.key())) {
            throw member.place()
                    .mistake("a case has no '" + member.key() + "' here." + Spelling.suggestion(member.key(), known));
        }
    }

    private static Map<String, String> renamed(Map<String, String> hashes, UnaryOperator<String> change) {
        Map<String, String> renamed = new LinkedHashMap<>();
        hashes.forEach((path, hash) -> renamed.put(change.apply(path), hash));
        return renamed;
    }
}
