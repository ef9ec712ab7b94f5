package dev.tributary.operators.warehouse.postgres.star;

import java.sql.SQLException;
import java.util.Map;

/** Keeps what follows from a fact's time: its {@code _date}, the calendar's days and its partitions. */
record FactDates(StarTransaction work, Fact fact, DeclaredJoins joins) {
    /**
     * Follows a new catalog.
     *
     * @param retimed whether the fact's time is new or has changed
     * @param outdated whether an earlier release laid the fact out
     */
    void migrate(boolean retimed, boolean outdated) throws SQLException {
        FactTime clock = fact.clock();
        if (clock == null) {
            return;
        }
        if (retimed) {
            new FactKeys(work, fact).redate(clock);
            work.run(StarTransaction.template("calendar.sql", Map.of("calendar", work.table(Star.CALENDAR))));
            extendCalendar(work.table(fact.name()));
        }
        if (work.relations().partitioned(fact.name())) {
            Partitions partitions = new Partitions(work, fact.name(), joins);
            if (retimed) {
                partitions.recount();
                partitions.arrange();
            }
            partitions.tidy(outdated);
        }
    }

    /** Follows the change of some rows from what they {@code were} to what they are {@code now}. */
    void update(String were, String now) throws SQLException {
        if (fact.clock() == null) {
            return;
        }
        extendCalendar(now);
        if (work.relations().partitioned(fact.name())) {
            Partitions partitions = new Partitions(work, fact.name(), joins);
            partitions.count(were, now);
            partitions.arrange();
        }
    }

    private void extendCalendar(String facts) throws SQLException {
        work.run(StarTransaction.template(
                "extend-calendar.sql", Map.of("calendar", work.table(Star.CALENDAR), "facts", facts)));
    }
}
