package org.sal.modules.sigma.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Compute;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.modules.common.detection.TextFile;

/**
 * One YAML document of a file, or why it could not be read.
 *
 * @param archived whether the file came out of an archive
 */
record Document(
        String file,
        boolean archived,
        Node.Entries root,
        @Nullable BadRule fault) {
    private static final Pattern YAML_NAME = Pattern.compile("(?i).*\\.(ya?ml|sigma)(\\.txt)?|[^.]*");

    /** Parsing is most of the work of loading, and a server loads the same files again after each change to one. */
    private static final Map<Resource, List<Document>> PARSED = Collections.synchronizedMap(new WeakHashMap<>());

    /** The documents of all files. Among several files, only those that are named like YAML count. */
    static List<Document> of(List<Resource> files, Compute compute) {
        return compute.each(files, file -> of(file, files.size() == 1, compute)).stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<Document> of(Resource file, boolean alone, Compute compute) {
        List<Document> known = PARSED.get(file);
        if (known != null) {
            return known;
        }
        List<TextFile> texts;
        try {
            texts = TextFile.of(file);
        } catch (SalException damaged) {
            return List.of(broken(file.name(), false, new BadRule(0, String.valueOf(damaged.getMessage()))));
        }
        List<TextFile> wanted = texts.stream()
                .filter(text -> (alone && !text.archived()) || isYaml(text))
                .toList();
        List<Document> documents = compute.each(wanted, Document::of).stream()
                .flatMap(List::stream)
                .toList();
        PARSED.put(file, documents);
        return documents;
    }

    private static boolean isYaml(TextFile file) {
        return YAML_NAME.matcher(file.baseName()).matches()
                && (file.baseName().contains(".") || file.text().contains("title:"));
    }

    static List<Document> of(TextFile file) {
        List<Document> documents = new ArrayList<>();
        Node.Entries nothing = new Node.Entries(0, Map.of());
        Node.Entries global = nothing;
        Node.Entries previous = nothing;
        for (Map.Entry<Integer, String> text : YamlReader.split(file.text()).entrySet()) {
            try {
                Node.Entries root =
                        YamlReader.read(text.getValue(), text.getKey()).orElse(nothing);
                // The first Sigma let a file's rules share parts in this way.
                String action = root.text("action");
                if (action.equals("global") || action.equals("reset")) {
                    global = action.equals("global") ? global.with(root) : nothing;
                } else if (!root.entries().isEmpty()) {
                    previous = (action.equals("repeat") ? previous : global).with(root);
                    documents.add(new Document(file.name(), file.archived(), previous, null));
                }
            } catch (BadRule fault) {
                documents.add(broken(file.name(), file.archived(), fault));
            }
        }
        return documents;
    }

    private static Document broken(String file, boolean archived, BadRule fault) {
        return new Document(file, archived, new Node.Entries(fault.line, Map.of()), fault);
    }

    boolean has(String key) {
        return root.entries().containsKey(key);
    }

    /** Whether it is one of several rules that take their id from a document before them. */
    boolean sharesId() {
        return has("action");
    }
}
