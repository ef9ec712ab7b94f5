package dev.tributary.operators.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import dev.tributary.operators.expression.BadExpression;
import dev.tributary.operators.expression.Proposition;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The {@code where} of one source, as it travels to the cluster.
 *
 * @param tables by the table's name within the source
 * @param growing whether tables gain columns as rows arrive, so that a missing column is NULL and no mistake
 * @param zone in which a time without an offset meets one with
 */
public record SourceFilter(Map<String, TableFilter> tables, boolean growing, String zone) implements Serializable {
    public static final SourceFilter NONE = new SourceFilter(Map.of(), "UTC");

    public SourceFilter {
        tables = Collections.unmodifiableMap(new LinkedHashMap<>(tables));
    }

    public SourceFilter(Map<String, TableFilter> tables, String zone) {
        this(tables, false, zone);
    }

    public SourceFilter growing(boolean grows) {
        return new SourceFilter(tables, grows, zone);
    }

    public boolean isEmpty() {
        return tables.isEmpty();
    }

    public boolean cascades() {
        return tables.values().stream().anyMatch(TableFilter::cascade);
    }

    public Optional<TableFilter> of(TableId table) {
        return Optional.ofNullable(tables.get(table.whole().name()));
    }

    /** Empty if the table has no condition. */
    public Optional<Pushdown> pushdown(TableId table, List<SourceColumn> columns, ComparisonSyntax syntax) {
        return of(table).map(filter -> {
            try {
                return new Pushdown(Proposition.parse(filter.keep()), columns, ZoneId.of(zone), syntax);
            } catch (BadExpression e) {
                throw new IllegalStateException("The pipeline file was read with a broken condition", e);
            }
        });
    }

    /** The condition for a query of the table, which {@code AND} can be put beside. */
    public String sql(TableId table, List<SourceColumn> columns, ComparisonSyntax syntax) {
        return pushdown(table, columns, syntax).map(Pushdown::sql).orElse("TRUE");
    }

    /** By table, a hash of all that decides on its rows. State and revisions keep it, to notice an edit. */
    public Map<String, String> fingerprints() {
        return Map.copyOf(Maps.transformValues(
                tables,
                filter -> Hashing.sha256()
                        .hashString(zone + " " + filter.keep() + (filter.cascade() ? filter.stated() : ""), UTF_8)
                        .toString()));
    }
}
