-- The entities that rows only passed through within the transaction, with where those rows are now. A transient entity
-- existed neither before nor after it.
SELECT p.*,
       NOT EXISTS (SELECT FROM ${history} h WHERE h._source = p.source AND h._key = p.key OFFSET 0)
           AND NOT EXISTS (SELECT FROM ${touched} t WHERE t.new_source = p.source AND t.new_key = p.key) AS transient,
       NOT EXISTS (SELECT FROM ${history} h WHERE h._source = p.new_source AND h._key = p.new_key OFFSET 0) AS to_new
FROM (
    SELECT DISTINCT v.entity_source AS source, v.entity_key AS key, t.new_source, t.new_key
    FROM ${visits} v JOIN ${touched} t USING (source, key)
    WHERE t.new_key IS NOT NULL AND (v.entity_source, v.entity_key) IS DISTINCT FROM (t.old_source, t.old_key)
) p
