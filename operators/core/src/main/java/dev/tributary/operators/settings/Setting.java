package dev.tributary.operators.settings;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * One value of the file. Asking for it in a shape that it lacks reports a problem and gives nothing, so
 * reading goes on. Messages quote it as written, so they never show what came from the environment.
 *
 * @param label what messages call it
 * @param place the line of its key, or its own in a list
 */
public record Setting(SettingsFile document, String label, FileLine place, Node node) {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\$\\{|\\$\\{(?:([A-Za-z_]\\w*)}|file:([^}]+)})?");

    public void report(String message) {
        document.report(place, message);
    }

    /** Reports that the value should be {@code expected}. Not for secrets, since it quotes the value. */
    public void reject(String expected) {
        report(label + " must be " + expected + ", not " + written() + ".");
    }

    public String written() {
        return node instanceof ScalarNode scalar ? '"' + scalar.getValue() + '"' : "a list or a mapping";
    }

    public boolean isEmpty() {
        return isBare("") && !isTagged();
    }

    /** Whether it is this word without quotes. */
    public boolean isBare(String word) {
        return node instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getValue().equals(word);
    }

    public boolean isMapping() {
        return node instanceof MappingNode;
    }

    /** The text with its variables filled in. It is empty only if written in quotes or by a variable. */
    public Optional<String> anyText() {
        if (!(node instanceof ScalarNode scalar)) {
            report(label + " must be a single value. If it is one, put it in quotes.");
        } else if (isTagged()) {
            report(label + " starts with \"!\", which YAML takes for a tag. Put it in quotes.");
        } else if (isEmpty()) {
            report(label + " has no value.");
        } else {
            return expand(scalar.getValue());
        }
        return Optional.empty();
    }

    public Optional<String> text() {
        Optional<String> text = anyText();
        if (text.filter(String::isBlank).isPresent()) {
            report(label + " is empty.");
            return Optional.empty();
        }
        return text;
    }

    /** Reads the text with a parser that returns null for, or throws on, anything but {@code expected}. */
    public <T> Optional<T> parse(String expected, Function<String, @Nullable T> parser) {
        return anyText().flatMap(text -> {
            Optional<T> parsed;
            try {
                parsed = Optional.ofNullable(parser.apply(text));
            } catch (IllegalArgumentException | ArithmeticException e) {
                parsed = Optional.empty();
            }
            if (parsed.isEmpty()) {
                reject(expected);
            }
            return parsed;
        });
    }

    public Optional<String> oneOf(List<String> choices) {
        Optional<String> text = text();
        if (text.isPresent() && !choices.contains(text.get())) {
            report(label + " must be " + String.join(", ", choices).replaceFirst(", ([^,]*)$", " or $1") + ", not "
                    + written() + "." + DidYouMean.didYouMean(text.get(), choices));
            return Optional.empty();
        }
        return text;
    }

    /** The entries of a list. A single value stands for a list of one. */
    public List<Setting> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> new Setting(document, "An entry of " + label, document.place(item), item))
                    .toList();
        }
        return List.of(this);
    }

    /** The entries of a mapping, in order. No value at all stands for an empty mapping. */
    public Map<String, Setting> entries() {
        Map<String, Setting> entries = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            mapping.getValue().forEach(entry -> add(entry, entries));
        } else if (!isEmpty()) {
            report(label + " must be a mapping, written as \"key: value\".");
        }
        return entries;
    }

    /** A mapping of the other's entries and its own, which replace those with the same key. Any other value stays as it is. */
    Setting over(Setting other) {
        if (!(node instanceof MappingNode own && other.node instanceof MappingNode theirs)) {
            return this;
        }
        Set<String> replaced = entries().keySet();
        List<NodeTuple> merged = new ArrayList<>(theirs.getValue());
        merged.removeIf(entry -> entry.getKeyNode() instanceof ScalarNode key && replaced.contains(key.getValue()));
        merged.addAll(own.getValue());
        return new Setting(document, label, place, new MappingNode(own.getTag(), merged, own.getFlowStyle()));
    }

    private void add(NodeTuple entry, Map<String, Setting> entries) {
        FileLine at = document.place(entry.getKeyNode());
        if (!(entry.getKeyNode() instanceof ScalarNode key)) {
            document.report(at, "A key must be a single value.");
            return;
        }
        Setting value = new Setting(document, '"' + key.getValue() + '"', at, entry.getValueNode());
        Setting first = entries.putIfAbsent(key.getValue(), value);
        if (first != null) {
            value.report(value.label + " is given twice: here and on line " + first.place.line() + ".");
        }
    }

    private boolean isTagged() {
        return !node.getTag().getValue().startsWith(Tag.PREFIX);
    }

    private Optional<String> resolve(Matcher reference) {
        String name = reference.group(1);
        String file = reference.group(2);
        if (name != null) {
            Optional<String> value = Optional.ofNullable(document.variable(name));
            if (value.isEmpty()) {
                report("The environment variable " + name + " is not set.");
            }
            return value;
        }
        if (file != null) {
            try {
                return Optional.of(document.secret(file));
            } catch (IOException e) {
                report("Cannot read " + reference.group() + ": " + SettingsFile.why(e));
                return Optional.empty();
            }
        }
        if (reference.group().equals("$${")) {
            return Optional.of("${");
        }
        report(label + " has a \"${\" that is not a variable. Write ${NAME}, or $${ for the two characters.");
        return Optional.empty();
    }

    private Optional<String> expand(String written) {
        Matcher reference = VARIABLE.matcher(written);
        StringBuilder text = new StringBuilder();
        boolean complete = true;
        while (reference.find()) {
            Optional<String> value = resolve(reference);
            value.ifPresent(found -> reference.appendReplacement(text, Matcher.quoteReplacement(found)));
            complete &= value.isPresent();
        }
        return complete ? Optional.of(reference.appendTail(text).toString()) : Optional.empty();
    }
}
