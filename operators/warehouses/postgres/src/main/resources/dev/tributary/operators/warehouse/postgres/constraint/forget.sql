WITH gone AS (
    DELETE FROM tributary.incoming WHERE pipeline = ${pipeline} AND table_name = ANY (${tables}) RETURNING id, source, key
), labels AS (
    DELETE FROM tributary.incoming_label WHERE id = ANY (ARRAY(SELECT id FROM gone))
), held AS (
    DELETE FROM tributary.incoming_held WHERE id = ANY (ARRAY(SELECT id FROM gone))
)
DELETE FROM tributary.quarantine
WHERE pipeline = ${pipeline} AND starts_with(rule, ${rule}) AND (source, key) IN (SELECT source, key FROM gone)
