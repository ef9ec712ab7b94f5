package dev.tributary.operators.source.jdbc;

import dev.tributary.operators.source.ForeignKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads the foreign keys among a source's tables from its driver. */
final class ForeignKeys {
    private ForeignKeys() {}

    static List<ForeignKey> read(SourceConnection link) throws SQLException {
        List<Relation> relations = JdbcTable.matching(link);
        List<ForeignKey.Declared> keys = new ArrayList<>();
        for (Relation table :
                relations.stream().filter(relation -> !relation.view()).toList()) {
            Map<String, ForeignKey.Declared> byName = new LinkedHashMap<>();
            try (ResultSet row =
                    link.connection().getMetaData().getImportedKeys(table.catalog(), table.schema(), table.name())) {
                while (row.next()) {
                    for (Relation target : relations) {
                        if (isParent(target, row)) {
                            ForeignKey.Declared key = byName.computeIfAbsent(
                                    row.getString("FK_NAME") + " " + target.name(),
                                    name -> new ForeignKey.Declared(
                                            table.id(link.spec()),
                                            new ArrayList<>(),
                                            target.id(link.spec()),
                                            new ArrayList<>()));
                            key.columns().add(row.getString("FKCOLUMN_NAME"));
                            key.keys().add(row.getString("PKCOLUMN_NAME"));
                        }
                    }
                }
            } catch (SQLFeatureNotSupportedException e) {
                return List.of();
            }
            // Where keys have no names, as in SQLite, two that lead to one table cannot be told from one of two
            // columns.
            byName.values().stream()
                    .filter(key -> Set.copyOf(key.keys()).size() == key.keys().size())
                    .forEach(keys::add);
        }
        return ForeignKey.of(keys);
    }

    /** In a database without schemas, the catalog tells two tables of one name apart. */
    private static boolean isParent(Relation table, ResultSet key) throws SQLException {
        String catalog = key.getString("PKTABLE_CAT");
        return table.name().equals(key.getString("PKTABLE_NAME"))
                && Objects.equals(table.schema(), key.getString("PKTABLE_SCHEM"))
                && (table.schema() != null || catalog == null || catalog.equals(table.catalog()));
    }
}
