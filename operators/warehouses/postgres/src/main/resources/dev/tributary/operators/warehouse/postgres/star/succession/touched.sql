-- The source rows that the transaction puts or removes, with the entity that each was in and the one that it is in now.
-- A row is "timed" if a source changed it, and not just a rule.
SELECT coalesce(d.source, w._source) AS source, coalesce(d.key, w._key) AS key,
       w._entity_source COLLATE "C" AS old_source, w._entity_key COLLATE "C" AS old_key,
       d.new_source COLLATE "C", d.new_key COLLATE "C", coalesce(d.timed, false) AS timed
FROM (
    SELECT DISTINCT ON (key, source) source, key,
           CASE WHEN operation = 'PUT' THEN ${sent_source} END AS new_source,
           CASE WHEN operation = 'PUT' THEN ${sent_key} END AS new_key,
           bool_or(NOT reconformed AND changed_at <> 0) OVER (PARTITION BY key, source) AS timed
    FROM ${delta}
    ORDER BY key, source, sequence DESC
) d
${join} JOIN ${was} w ON w._source = d.source AND w._key = d.key
