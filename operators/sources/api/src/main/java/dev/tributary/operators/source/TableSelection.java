package dev.tributary.operators.source;

import dev.tributary.state.Refusal;
import dev.tributary.state.change.TableId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Which tables of a database the key {@code tables} takes, and what they are called.
 *
 * <p>Under {@code {clinic}.*}, the table {@code east.patient} is {@code patient{clinic=east}}: a {@linkplain
 * TableId#captures member} of the fleet {@code patient}. A type of source treats it as any other table of that name, and the
 * framework adds the column {@code clinic} to its rows.
 */
public final class TableSelection {
    static final String EXCLUSION = "!";

    private final String source;
    private final List<TablePattern> inclusions;
    private final List<TablePattern> exclusions;

    public TableSelection(String source, List<String> tables) {
        this(source, tables, UnaryOperator.identity());
    }

    /** For a server that ignores case, {@code fold} spells a name as the tables that are asked about are spelled. */
    public TableSelection(String source, List<String> tables, UnaryOperator<String> fold) {
        this.source = source;
        this.inclusions = tables.stream()
                .filter(text -> !text.startsWith(EXCLUSION))
                .map(text -> new TablePattern(text, fold))
                .toList();
        this.exclusions = tables.stream()
                .filter(text -> text.startsWith(EXCLUSION))
                .map(text -> new TablePattern(text.substring(EXCLUSION.length()), fold))
                .toList();
    }

    /** The patterns that are no exclusions, in the file's order. */
    public List<TablePattern> inclusions() {
        return inclusions;
    }

    /** The names of all captures. */
    public List<String> captures() {
        return inclusions.stream()
                .flatMap(pattern -> pattern.captures().stream())
                .distinct()
                .toList();
    }

    /** An exclusion counts wherever it stands in the list, and one without a dot counts in every schema. */
    public boolean takes(CatalogName table) {
        return inclusions.stream().anyMatch(pattern -> pattern.matches(table))
                && exclusions.stream().noneMatch(pattern -> pattern.matchesInAnySchema(table));
    }

    /** The most exact of the patterns that match a table says what is captured from it. */
    public TableId id(CatalogName table) {
        String name = inclusions.stream()
                .filter(pattern -> pattern.matches(table))
                .max(TablePattern.exactnessFor(table))
                .flatMap(pattern -> pattern.capture(table))
                .map(match -> new CatalogName(match.schema(), match.name().isEmpty() ? source : match.name(), false)
                                .inSource()
                        + match.captures())
                .orElseGet(table::inSource);
        return new TableId(source, name);
    }

    /** Refuses two tables that the captures leave with one name, since each would overwrite the other's rows. */
    public void requireDistinct(Collection<CatalogName> tables) {
        Map<TableId, CatalogName> named = new HashMap<>();
        for (CatalogName table : tables) {
            CatalogName other = named.putIfAbsent(id(table), table);
            if (other != null && !other.equals(table)) {
                throw new Refusal("Cannot read source " + source + ": its \"tables\" make both " + other.inSource()
                        + " and " + table.inSource() + " into " + id(table).name()
                        + ".\nCapture what tells them apart too, or exclude one.");
            }
        }
    }
}
