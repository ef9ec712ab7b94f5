package dev.tributary.operators.filter;

import static java.util.Objects.requireNonNull;

import dev.tributary.state.change.Change;
import dev.tributary.state.change.Scopes;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.value.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out, from one reading of a cascade's parent tables, the keys of the rows that are kept. It holds only hashes. */
public final class KeySurvey implements Consumer<Change> {
    private final SourceFilter where;
    private final Cascade cascade;
    private final RowTests tests;
    private final Map<Long, SourceSchema> schemas = new HashMap<>();
    private final Map<Long, KeyHasher> hashers = new HashMap<>();

    /** By table, file and row. Of the rows with one key, the last file's counts. */
    private final Map<TableId, Map<String, Map<Long, Node>>> rows = new HashMap<>();

    /** A row. Its references are null if it fails by itself. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and there is one for each row.
    private record Node(long[] names, long @Nullable [] references) {}

    /** The hashes of the keys whose rows are kept, and of those whose rows were seen and are not. */
    public record Result(Cascade cascade, Set<Long> kept, Set<Long> excluded) {}

    public KeySurvey(SourceFilter where, Cascade cascade) {
        this.where = where;
        this.cascade = cascade;
        this.tests = new RowTests(where);
    }

    @Override
    public void accept(Change change) {
        if (change instanceof Change.Schema announced) {
            schemas.put(announced.schema().id(), announced.schema());
        } else if (change instanceof Change.ScanStart start) {
            rows.computeIfAbsent(start.table(), table -> new HashMap<>()).put(start.scope(), new HashMap<>());
        } else if (change instanceof Change.Upsert row && cascade.isParent(row.table())) {
            SourceSchema schema = requireNonNull(schemas.get(row.row().schemaId()));
            KeyHasher hasher = hashers.computeIfAbsent(schema.id(), id -> new KeyHasher(where, cascade, schema));
            Cells cells = row.row().cells();
            Node node = new Node(
                    hasher.names(cells), tests.passes(schema, cells, false) ? hasher.references(cells, false) : null);
            requireNonNull(requireNonNull(rows.get(row.table())).get(row.scope()))
                    .put(KeyHasher.rowOf(row), node);
        }
    }

    /** Rows that refer to each other in a ring are kept, unless one fails. A key of several rows is kept if all of them are. */
    public Result finish() {
        List<Node> nodes = new ArrayList<>();
        for (Map<String, Map<Long, Node>> files : rows.values()) {
            Map<Long, Node> latest = new HashMap<>();
            files.keySet().stream().sorted(Scopes.ORDER).forEach(file -> latest.putAll(files.get(file)));
            nodes.addAll(latest.values());
        }
        rows.clear();
        Set<Long> kept = new HashSet<>();
        Set<Long> excluded = new HashSet<>();
        nodes.forEach(node -> Arrays.stream(node.names()).forEach(kept::add));
        Predicate<Node> leaves = node -> {
            if (node.references() != null && Arrays.stream(node.references()).allMatch(kept::contains)) {
                return false;
            }
            for (long name : node.names()) {
                kept.remove(name);
                excluded.add(name);
            }
            return true;
        };
        boolean shrinks = true;
        while (shrinks) {
            shrinks = nodes.removeIf(leaves);
        }
        return new Result(cascade, kept, excluded);
    }
}
