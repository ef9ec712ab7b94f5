package dev.tributary.operators.settings;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Adds settings to a parsed file, so that they are read and checked as if the file had them. Each keeps the place that it
 * comes from, for messages.
 *
 * <p>A path is the keys from the root down. In a list, a key chooses the entry with that {@code name}.
 */
public final class Additions {

    private final SettingsFile document;
    private Setting root;

    public Additions(Setting root) {
        this.document = root.document();
        this.root = root;
    }

    /** The file with all that has been added. */
    public Setting root() {
        return root;
    }

    /** The setting at a path, if there is one. */
    public Optional<Setting> find(List<String> path) {
        Node node = root.node();
        for (String key : path) {
            node = child(node, key);
        }
        return Optional.ofNullable(node)
                .map(found -> new Setting(document, root.label(), document.place(found), found));
    }

    /** Sets a single value. If another is there, that is reported as a contradiction. */
    public void put(List<String> path, String text, FileLine origin) {
        new Change(path, text, origin, false).apply();
    }

    /** Adds an entry to a list, unless that has it. */
    public void add(List<String> path, String text, FileLine origin) {
        new Change(path, text, origin, true).apply();
    }

    private static @Nullable Node child(@Nullable Node node, String key) {
        if (node instanceof SequenceNode list) {
            return Iterables.find(list.getValue(), item -> is(child(item, "name"), key), null);
        }
        return node instanceof MappingNode mapping
                ? mapping.getValue().stream()
                        .filter(entry -> is(entry.getKeyNode(), key))
                        .map(NodeTuple::getValueNode)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private static boolean is(@Nullable Node node, String text) {
        return node instanceof ScalarNode scalar && scalar.getValue().equals(text);
    }

    /** It copies the nodes along its path, because an alias may share them with other places. */
    private final class Change {

        private final List<String> path;
        private final String text;
        private final FileLine origin;
        private final boolean listed;

        Change(List<String> path, String text, FileLine origin, boolean listed) {
            this.path = path;
            this.text = YamlText.literal(text);
            this.origin = origin;
            this.listed = listed;
        }

        void apply() {
            if (root.isMapping()) {
                root = new Setting(document, root.label(), root.place(), changed(root.node(), 0));
            }
        }

        private Node changed(@Nullable Node given, int depth) {
            Node node = given instanceof ScalarNode blank
                            && blank.isPlain()
                            && blank.getValue().isEmpty()
                    ? null
                    : given;
            if (depth == path.size()) {
                return listed ? extended(node) : node == null ? scalar(text) : agreeing(node);
            }
            String key = path.get(depth);
            Node child = child(node, key);
            if (node instanceof SequenceNode list) {
                if (child == null) {
                    document.report(origin, "\"" + path.get(depth - 1) + "\" has no entry named \"" + key + "\".");
                    return list;
                }
                Node next = changed(child, depth + 1);
                return sequence(
                        list.getValue().stream()
                                .map(item -> item.equals(child) ? next : item)
                                .toList(),
                        list);
            }
            if (node instanceof ScalarNode) {
                return agreeing(node);
            }
            List<NodeTuple> entries =
                    new ArrayList<>(node instanceof MappingNode mapping ? mapping.getValue() : List.of());
            int index = Iterables.indexOf(entries, entry -> is(entry.getKeyNode(), key));
            if (index < 0) {
                entries.add(new NodeTuple(scalar(key), changed(null, depth + 1)));
            } else {
                entries.set(index, new NodeTuple(entries.get(index).getKeyNode(), changed(child, depth + 1)));
            }
            return document.added(new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK), placeOf(node));
        }

        /** A single value stands for a list of one. */
        private Node extended(@Nullable Node node) {
            List<Node> items = new ArrayList<>(
                    node instanceof SequenceNode list
                            ? list.getValue()
                            : Stream.ofNullable(node).toList());
            if (items.stream().noneMatch(item -> is(item, text))) {
                items.add(scalar(text));
            }
            return sequence(items, node);
        }

        private Node agreeing(Node node) {
            if (!is(node, text)) {
                document.report(
                        origin,
                        "It sets " + String.join(".", path) + " to \"" + text + "\", which contradicts "
                                + document.place(node) + ". Keep one of the two.");
            }
            return node;
        }

        private Node sequence(List<Node> items, @Nullable Node replaced) {
            return document.added(new SequenceNode(Tag.SEQ, items, FlowStyle.FLOW), placeOf(replaced));
        }

        private Node scalar(String value) {
            return document.added(new ScalarNode(Tag.STR, value, ScalarStyle.DOUBLE_QUOTED), origin);
        }

        private FileLine placeOf(@Nullable Node node) {
            return node == null ? origin : document.place(node);
        }
    }
}
