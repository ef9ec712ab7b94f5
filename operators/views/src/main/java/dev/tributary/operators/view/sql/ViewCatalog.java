package dev.tributary.operators.view.sql;

import dev.tributary.operators.match.Naming;
import dev.tributary.state.change.TableId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.QueryOperationCatalogView;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.types.DataType;

/** What a view's SQL can name: a database for each source, with its tables and the views that have been added. */
final class ViewCatalog extends GenericInMemoryCatalog {
    static final String NAME = "_tributary";
    static final ObjectPath RESULT = new ObjectPath("_result", "_rows");

    private final Map<ObjectPath, CatalogBaseTable> entries = new HashMap<>();
    private final Map<ObjectPath, TableId> views = new HashMap<>();
    private final Set<TableId> viewsRead = new LinkedHashSet<>();

    ViewCatalog() {
        super(NAME, RESULT.getDatabaseName());
    }

    static String database(String source) {
        return Naming.snakeCase(source);
    }

    /** Starts afresh with these tables, in which the columns of {@code asText} keep PostgreSQL's text. */
    void reset(List<InputTable> tables, Set<ColumnFlow.Source> asText) {
        entries.clear();
        views.clear();
        List<ObjectPath> paths = tables.stream().map(table -> path(table.id())).toList();
        for (InputTable table : tables) {
            Schema.Builder schema = Schema.newBuilder();
            table.columns().forEach((name, column) -> {
                DataType type = asText.contains(new ColumnFlow.Source(table.id(), name))
                        ? DataTypes.STRING()
                        : SqlValues.sqlType(column.type());
                schema.column(name, table.key().contains(name) ? type.notNull() : type);
            });
            if (!table.key().isEmpty()) {
                schema.primaryKey(table.key());
            }
            ObjectPath path = path(table.id());
            // Two tables whose names are alike in snake_case go by their written names.
            boolean unique = paths.indexOf(path) == paths.lastIndexOf(path);
            put(
                    unique
                            ? path
                            : new ObjectPath(path.getDatabaseName(), table.id().name()),
                    table.id(),
                    schema.build());
        }
    }

    void put(ObjectPath path, TableId id, Schema schema) {
        entries.put(
                path,
                CatalogTable.newBuilder()
                        .schema(schema)
                        .options(PlaceholderTables.options(id))
                        .build());
    }

    /** From here on, the view stands in for any table of its name. */
    void addView(TableId id, Table query) {
        entries.put(path(id), new QueryOperationCatalogView(query.getQueryOperation()));
        views.put(path(id), id);
    }

    /** The views that have been looked up since the last call. */
    List<TableId> takeViewsRead() {
        List<TableId> read = new ArrayList<>(viewsRead);
        viewsRead.clear();
        return read;
    }

    /** Those of all the tables and their columns. */
    Set<String> names() {
        Set<String> names = new TreeSet<>();
        entries.forEach((path, table) -> {
            names.add(path.getObjectName());
            table.getUnresolvedSchema().getColumns().forEach(column -> names.add(column.getName()));
        });
        return names;
    }

    private static ObjectPath path(TableId table) {
        return new ObjectPath(database(table.source()), Naming.snakeCase(table.name()));
    }

    @Override
    public boolean databaseExists(String name) {
        return !name.isBlank();
    }

    @Override
    public List<String> listDatabases() {
        return entries.keySet().stream()
                .map(ObjectPath::getDatabaseName)
                .distinct()
                .toList();
    }

    @Override
    public List<String> listTables(String database) {
        return entries.keySet().stream()
                .filter(path -> path.getDatabaseName().equals(database))
                .map(ObjectPath::getObjectName)
                .toList();
    }

    @Override
    public boolean tableExists(ObjectPath path) {
        return entries.containsKey(path);
    }

    @Override
    public CatalogBaseTable getTable(ObjectPath path) throws TableNotExistException {
        CatalogBaseTable table = entries.get(path);
        if (table == null) {
            throw new TableNotExistException(NAME, path);
        }
        if (views.containsKey(path)) {
            viewsRead.add(views.get(path));
        }
        return table;
    }
}
