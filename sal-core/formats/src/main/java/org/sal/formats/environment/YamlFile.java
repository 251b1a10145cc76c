package org.sal.formats.environment;

import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.sal.api.SalException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** YAML as nodes, which know their lines and never become objects that the file names. */
public record YamlFile(String name) {
    /** A key and its value. */
    public record Member(String key, Place place, Node value) {}

    /** The purpose ends the advice for an empty file. */
    public Node root(Reader text, String purpose) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        options.setMergeOnCompose(true);
        try {
            Node root = new Yaml(options).compose(text);
            if (root == null) {
                throw new Place(name, 1).mistake("the file is empty; " + purpose + " in it.");
            }
            return root;
        } catch (MarkedYAMLException broken) {
            String context = broken.getContext() == null || broken.getContextMark() == null
                    ? ""
                    : " " + broken.getContext() + " that starts on line "
                            + (broken.getContextMark().getLine() + 1);
            throw new Place(name, broken.getProblemMark().getLine() + 1L)
                    .mistake("this is not valid YAML: " + broken.getProblem() + context
                            + "; check the indentation, brackets and quotes.");
        } catch (YAMLException broken) {
            throw new SalException(
                    name + ": this is not valid YAML: " + broken.getMessage() + "; save it as plain text.", broken);
        }
    }

    Place place(Node node) {
        return new Place(name, node.getStartMark().getLine() + 1L);
    }

    public List<Member> members(Node node, String what, String example) {
        if (isEmpty(node)) {
            return List.of();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw place(node).mistake(what + " must be names with values; write it like " + example + ".");
        }
        Map<String, Member> members = new LinkedHashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            Member member =
                    new Member(text(pair.getKeyNode(), "a name"), place(pair.getKeyNode()), pair.getValueNode());
            Member earlier = members.put(member.key().toLowerCase(Locale.ROOT), member);
            if (earlier != null) {
                throw member.place()
                        .mistake("'" + member.key() + "' is already on line "
                                + earlier.place().line() + "; keep one.");
            }
        }
        return List.copyOf(members.values());
    }

    /** A single value is a list of one. */
    public List<Node> items(Node node) {
        return node instanceof SequenceNode list ? list.getValue() : isEmpty(node) ? List.of() : List.of(node);
    }

    public String text(Node node, String what) {
        if (!(node instanceof ScalarNode scalar) || scalar.getValue().isBlank()) {
            throw place(node).mistake(what + " is expected here; write a single value.");
        }
        return scalar.getValue().strip();
    }

    private static boolean isEmpty(Node node) {
        return node instanceof ScalarNode && node.getTag().equals(Tag.NULL);
    }
}
