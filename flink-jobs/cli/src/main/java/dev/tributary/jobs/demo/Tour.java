package dev.tributary.jobs.demo;

import java.util.List;

/** What there is to see in the demo's warehouse. */
public final class Tour {
    /** The demo runs these itself. */
    public static final List<Stop> SHOWN = List.of(
            new Stop(
                    "All three hospitals are now in one table:",
                    "select _source, count(*) from _patients_rows group by 1 order by 1"),
            new Stop(
                    "Linking has found the people whom several of them know, also under a nickname or a typo:",
                    "select string_agg(first_name || ' ' || last_name, ', ' order by _source) written_as, min(birth_date) born from _patients_rows"
                            + " group by _entity_key having count(distinct first_name || last_name) > 1 order by count(*) desc, 2 limit 5"),
            new Stop(
                    "Clustering has sorted the check-ups into groups:",
                    "select _cluster, count(*), round(avg(systolic_bp)) systolic, round(avg(glucose)) glucose from checkups group by 1 order by 3"),
            new Stop(
                    "A view has turned west's laboratory columns into the rows of a table from model.sql:",
                    "select analyte, count(*), round(avg(mg_dl)) mg_dl from lab_result group by 1 order by 1"));

    public static final List<Stop> SUGGESTED = List.of(
            new Stop(
                    "Patients of every hospital, in the same columns",
                    "select distinct on (_source) * from _patients_rows order by _source, patient_id desc"),
            new Stop(
                    "Blood pressure by city, from a roll-up that follows every change",
                    "select patients_city, checkups, round(systolic) systolic, highest from checkups_pressure_by_year order by 1"),
            new Stop(
                    "Where patients have lived, with the latest moves first",
                    "select patient_id, city, _valid_from, _valid_to from patients_history order by _valid_to desc nulls last limit 8"),
            new Stop(
                    "Check-ups with only the measurements from which the others follow",
                    "select * from checkups_core limit 5"),
            new Stop(
                    "Why each renamed or proposed column went where it did",
                    "select source_column, column_name, status, why from tributary.dictionary where source_column <> column_name or proposal is not null"),
            new Stop(
                    "The row that west sent with a field too many",
                    "select source, raw, reason from tributary.quarantine"));

    private Tour() {}

    /** A query, and what its result shows. */
    public record Stop(String caption, String query) {}
}
