package dev.tributary.jobs.review.page;

import static dev.tributary.jobs.review.page.Wording.count;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.tributary.jobs.decision.ColumnMask;
import dev.tributary.jobs.decision.ColumnMerge;
import dev.tributary.jobs.decision.EntityKey;
import dev.tributary.jobs.decision.FactReference;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.decision.TableMerge;
import dev.tributary.operators.mask.Mask;
import dev.tributary.operators.sql.Sql;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Binding;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Mapping;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.rule.Others;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/** Counts the warehouse's rows that accepting a proposal about tables or columns would change. */
final class RuleEffects {
    private final WarehouseReads reads;
    private final Catalog loaded;
    private final Catalog after;
    private final List<String> sentences = new ArrayList<>();

    private RuleEffects(WarehouseReads reads, Catalog after) {
        this.reads = reads;
        this.loaded = reads.state().loaded();
        this.after = after;
    }

    /** @param after the catalog once the subject is accepted, with its code map as it has been edited */
    static List<String> of(WarehouseReads reads, Subject subject, Catalog after)
            throws SQLException, InterruptedException {
        RuleEffects effects = new RuleEffects(reads, after);
        Optional<ColumnChange> change = ColumnChange.of(subject);
        if (change.isPresent()) {
            effects.change(subject, change.get());
        } else if (subject instanceof TableMerge merge) {
            effects.merge(merge);
        } else if (subject instanceof EntityKey key) {
            effects.countIn(
                    key.table(),
                    key.column(),
                    "count(%1$s) - count(DISTINCT %1$s)",
                    rows -> "Up to " + count(rows, "row") + " of " + key.table()
                            + " will be merged into another with the same " + key.column() + ".");
        } else if (subject instanceof FactReference reference) {
            effects.countIn(
                    reference.table(),
                    reference.column(),
                    "count(%s)",
                    rows -> count(rows, "row") + " of " + reference.table() + " will be joined to " + reference.target()
                            + ".");
        } else if (subject instanceof ColumnMask mask) {
            effects.mask(mask);
        }
        return effects.sentences;
    }

    private void countIn(String name, String column, String aggregate, LongFunction<String> sentence)
            throws SQLException {
        TargetTable table = loaded.table(name).orElse(null);
        if (table != null && table.slot(column) >= 0) {
            sentences.add(sentence.apply(reads.count(
                    table,
                    "SELECT " + aggregate.formatted(Sql.quote(column) + "::text") + " FROM "
                            + reads.sourceRows(table))));
        }
    }

    private void merge(TableMerge merge) throws SQLException {
        for (String source : merge.sources()) {
            for (Mapping mapping : Iterables.limit(loaded.mappingsOf(TableId.parse(source)), 1)) {
                sentences.add(count(rows(mapping, "*"), "row") + " of " + source + " will move from table "
                        + mapping.target() + " to " + merge.table() + ".");
            }
        }
    }

    private void mask(ColumnMask mask) throws SQLException {
        BoundColumn column = reads.state().stored(mask.source()).orElse(null);
        if (column != null) {
            sentences.add(count(values(column), "value") + " will be "
                    + (mask.action() == Mask.Action.EXCLUDE
                            ? "removed from the warehouse."
                            : "replaced by a hash, which cannot be read back."));
        }
    }

    private void change(Subject subject, ColumnChange change) throws SQLException, InterruptedException {
        BoundColumn now = reads.state().stored(change.source()).orElse(null);
        if (now == null) {
            return;
        }
        if (subject instanceof ColumnMerge) {
            sentences.add(count(values(now), "row") + " of " + now.sourceTable() + " will have a value in "
                    + change.column() + " instead of " + now.binding().column()
                    + (change.recoding().conversion() == null ? "." : ", in its unit."));
        }
        BoundColumn then =
                BoundColumn.named(after, change.source()).stream().findFirst().orElse(null);
        // Where a rule has changed the values already, the warehouse no longer tells which rows had which code.
        if (then != null && now.binding().values().isEmpty() && now.binding().conversion() == null) {
            recode(now, then);
        }
    }

    private void recode(BoundColumn now, BoundColumn then) throws SQLException, InterruptedException {
        Binding rules = then.binding();
        if (rules.values().isEmpty() && rules.missing().isEmpty()) {
            return;
        }
        Predicate<String> replaced = then.among(
                Maps.filterEntries(rules.values(), code -> !code.getKey().equals(code.getValue()))
                        .keySet());
        Predicate<String> emptied = then.among(rules.missing());
        Binding.Unmapped unmapped = rules.unmapped();
        Predicate<String> refused = unmapped != null && unmapped.others().equals(Others.QUARANTINE)
                ? then.valueMap(rules)::lacks
                : value -> false;
        Map<String, Predicate<String>> outcomes = ImmutableMap.of(
                " will have the value translated.", replaced,
                " will be left without a value.", emptied,
                " will go to quarantine, for a code that has no translation.", refused);
        Map<String, Long> counts = new HashMap<>();
        TargetTable table = reads.state().tableOf(now.mapping());
        String column = Sql.quote(now.binding().column());
        Sql.each(
                reads.connection(table),
                "SELECT " + column + "::text, count(*) FROM " + reads.sourceRows(table) + " WHERE _source = ? AND "
                        + column + " IS NOT NULL GROUP BY 1",
                row -> {
                    String value = row.getString(1);
                    long rows = row.getLong(2);
                    Maps.filterValues(outcomes, test -> test.test(value))
                            .keySet()
                            .forEach(outcome -> counts.merge(outcome, rows, Long::sum));
                },
                now.sourceTable());
        outcomes.keySet().stream()
                .filter(counts::containsKey)
                .forEach(outcome -> sentences.add(count(counts.getOrDefault(outcome, 0L), "row") + outcome));
    }

    private long values(BoundColumn column) throws SQLException {
        return rows(column.mapping(), Sql.quote(column.binding().column()));
    }

    private long rows(Mapping mapping, String counted) throws SQLException {
        TargetTable table = reads.state().tableOf(mapping);
        return reads.count(
                table,
                "SELECT count(" + counted + ") FROM " + reads.sourceRows(table) + " WHERE _source = ?",
                mapping.schema().table().toString());
    }
}
