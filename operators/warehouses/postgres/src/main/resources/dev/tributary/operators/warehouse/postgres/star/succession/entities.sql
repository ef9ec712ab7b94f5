-- The entities whose numbers are in question. A row that only comes or goes changes no matched value, so it concerns
-- them only in a linked table, or if it has a claim from earlier.
WITH moved AS (
    SELECT * FROM ${touched} WHERE (old_source, old_key) IS DISTINCT FROM (new_source, new_key)
)
SELECT old_source AS source, old_key AS key FROM moved WHERE old_key IS NOT NULL AND (${linked} OR new_key IS NOT NULL)
UNION
SELECT new_source, new_key FROM moved WHERE old_key IS NOT NULL AND new_key IS NOT NULL
UNION
SELECT e.source, e.key
FROM (SELECT DISTINCT new_source AS source, new_key AS key FROM moved WHERE old_key IS NULL AND ${linked}) e
CROSS JOIN LATERAL ${numbers} n
WHERE n.number IS NOT NULL OR n.sk IS NOT NULL
UNION
SELECT e.source, e.key
FROM moved m
CROSS JOIN LATERAL (
    SELECT _entity_source, _entity_key FROM tributary.entity_claim
    WHERE key = m.key AND source = m.source AND (pipeline, table_name) = (${id}) OFFSET 0
) c
CROSS JOIN LATERAL (VALUES (c._entity_source, c._entity_key), (m.new_source, m.new_key)) e (source, key)
WHERE m.old_key IS NULL
UNION
SELECT e.source, e.key
FROM ${passes} p, LATERAL (VALUES (p.source, p.key), (p.new_source, p.new_key)) e (source, key)
WHERE p.transient <> ${linked}
