package dev.tributary.operators.warehouse.postgres.star;

import static java.util.Map.entry;

import com.google.common.collect.ImmutableMap;
import java.util.Map;

/** What the columns hold that Tributary adds, in the words of their comments. */
final class AddedColumns {
    static final Map<String, String> MEANINGS = Map.ofEntries(
            entry("_source", "The source table that the row came from. One that starts with + is Tributary's own."),
            entry("_key", "The row's key in its source table."),
            entry("_batch", "The number in tributary.ledger of the transaction that last wrote the row."),
            entry("_file", "The file that the row came from, or the captures of its table."),
            entry("_filled", "The columns whose values are filled in, and not the source's."),
            entry("_sk", "The surrogate key, to which facts join. 0 is the unknown member."),
            entry("_cluster", "The number of the row's cluster."),
            entry("_predicted", "Whether the row is a prediction, and not a source's reading."),
            entry("_valid_from", "When the version began."),
            entry("_valid_to", "When the version ended. NULL while it is current."),
            entry("_former", "What the version held before a change of the rules translated it."),
            entry("_gap", "How long the row had been gone before this version. NULL for its first."),
            entry("_entity_source", "The _source of the entity that the row belongs to."),
            entry("_entity_key", "The _key of the entity that the row belongs to."));

    static final Map<String, String> CALENDAR = ImmutableMap.<String, String>builder()
            .put("_date", "The day, to which the _date of facts joins.")
            .put("year", "Its year.")
            .put("quarter", "Its quarter, from 1 to 4.")
            .put("month", "Its month, from 1 to 12.")
            .put("day", "Its number in the month.")
            .put("month_name", "The English name of its month.")
            .put("day_name", "The English name of its day of the week.")
            .put("day_of_week", "From 1 for Monday to 7 for Sunday.")
            .put("day_of_year", "From 1 to 366.")
            .put("iso_year", "The year of its week, by ISO 8601.")
            .put("iso_week", "The number of its week, by ISO 8601.")
            .put("weekend", "Whether it is a Saturday or a Sunday.")
            .buildOrThrow();

    private AddedColumns() {}
}
