package dev.tributary.operators.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** A pipeline file while it is read, and the problems found so far. */
public final class SettingsFile {
    private static final int MAX_MEGABYTES = 3;

    private static final int MAX_SECRET_BYTES = 1 << 20;

    private final Path file;
    private final Map<String, String> environment;
    private final List<BadPipeline.Problem> problems = new ArrayList<>();
    private final IdentityHashMap<Node, FileLine> added = new IdentityHashMap<>();
    private String text = "";

    public SettingsFile(Path file, Map<String, String> environment) {
        this.file = file;
        this.environment = environment;
    }

    /** Parses the file. A syntax error hides what follows it, so it is thrown alone. */
    public Setting root() {
        return root(MAX_MEGABYTES, "a pipeline file", "A pipeline needs \"name\" and \"sources\".");
    }

    /** The same for another kind of file, which messages call {@code what}. {@code ifEmpty} is the remedy for an empty one. */
    public Setting root(int megabytes, String what, String ifEmpty) {
        int limit = megabytes * 1_000_000;
        try {
            if (Files.size(file) > limit) {
                throw fatal(0, "It is larger than " + megabytes + " MB, the limit for " + what + ".");
            }
            text = Files.readString(file);
            // The failsafe schema takes every scalar as text. The parser fails on an emoji that its buffer cuts in two.
            LoadSettings settings = LoadSettings.builder()
                    .setSchema(new FailsafeSchema())
                    .setCodePointLimit(limit)
                    .setBufferSize(text.length() + 1)
                    .build();
            Node root =
                    new Compose(settings).composeString(text).orElseThrow(() -> fatal(0, "It is empty. " + ifEmpty));
            return new Setting(this, "The file", place(root), root);
        } catch (IOException e) {
            throw fatal(0, "Cannot read it: " + why(e));
        } catch (MarkedYamlEngineException e) {
            throw fatal(line(e.getProblemMark()), syntax(e));
        } catch (YamlEngineException | StackOverflowError e) {
            throw fatal(0, "This is not valid YAML: it has control characters, or too many aliases or levels.");
        }
    }

    public static String why(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file.";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission is denied.";
        }
        return failure instanceof CharacterCodingException
                ? "it is not UTF-8. Save it as UTF-8."
                : failure.getMessage() + ".";
    }

    public Path folder() {
        return requireNonNull(file.toAbsolutePath().normalize().getParent());
    }

    @Nullable
    String variable(String name) {
        return environment.get(name);
    }

    /** The text of a file on this machine, without the line break and the byte order mark that editors add. */
    String secret(String path) throws IOException {
        // The pipeline file itself may be inside a jar.
        try (InputStream in = Files.newInputStream(Path.of(folder().toString()).resolve(path))) {
            byte[] bytes = in.readNBytes(MAX_SECRET_BYTES + 1);
            if (bytes.length > MAX_SECRET_BYTES) {
                throw new IOException("it is larger than 1 MB, the limit for a value");
            }
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString()
                    .replaceAll("\\A\\x{FEFF}|\\r?\\n\\z", "");
        } catch (InvalidPathException e) {
            throw new IOException("it is not a path", e);
        }
    }

    /** A value as the file has it. One that was added counts as one line. */
    String written(Node node) {
        if (added.containsKey(node) && node instanceof ScalarNode scalar) {
            return scalar.getValue().replace('\n', ' ');
        }
        return text.substring(offset(node.getStartMark()), offset(node.getEndMark()));
    }

    private int offset(Optional<Mark> mark) {
        return text.offsetByCodePoints(0, mark.orElseThrow().getIndex());
    }

    FileLine place(Node node) {
        return added.getOrDefault(node, new FileLine(file.toString(), line(node.getStartMark())));
    }

    /** Takes note of a node that the file's text does not have, and of where it comes from. */
    <N extends Node> N added(N node, FileLine origin) {
        added.put(node, origin);
        return node;
    }

    public void report(FileLine place, String message) {
        // A setting that several sources share is read once for each.
        BadPipeline.Problem problem = new BadPipeline.Problem(place, message);
        if (!problems.contains(problem)) {
            problems.add(problem);
        }
    }

    public void throwIfWrong() {
        if (!problems.isEmpty()) {
            throw new BadPipeline(problems);
        }
    }

    /** The parser's message, cut before the place where it would quote the file, which may be a password. */
    private static String syntax(MarkedYamlEngineException failure) {
        String problem = failure.getProblem();
        if (problem.contains("(TAB)")) {
            return "This is not valid YAML: indent with spaces, not tabs.";
        }
        int start = line(failure.getContextMark());
        return "This is not valid YAML: "
                + problem.replaceFirst("(?s)(?<=alias|character|handle)\\b.*|,? but (found|got).*", "")
                + (start > 0 && start != line(failure.getProblemMark()) ? ", in what starts on line " + start : "")
                + ". Check the indentation, and put quotes around a value that starts with a symbol, holds \": \","
                + " or has ${...} inside braces or brackets.";
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(0);
    }

    private BadPipeline fatal(int line, String message) {
        return new BadPipeline(List.of(new BadPipeline.Problem(new FileLine(file.toString(), line), message)));
    }
}
