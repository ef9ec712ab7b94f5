-- The entities that rows only passed through within the transaction, with where those rows are now. A transient entity
-- existed neither before nor after it.
SELECT p.*,
       NOT EXISTS (SELECT FROM ${history} h WHERE h._source = p.source AND h._key = p.key OFFSET 0)
           AND NOT EXISTS (SELECT FROM ${touched} t WHERE t.new_source = p.source AND t.new_key = p.key) AS transient,
       NOT EXISTS (SELECT FROM ${history} h WHERE h._source = p.new_source AND h._key = p.new_key OFFSET 0) AS to_new
FROM (
    SELECT DISTINCT d.source_passed AS source, d.key_passed AS key, t.new_source, t.new_key
    FROM (
        SELECT source, key, ${sent_source} COLLATE "C" AS source_passed, ${sent_key} COLLATE "C" AS key_passed
        FROM ${delta} AND operation = 'PUT'
    ) d
    JOIN ${touched} t USING (source, key)
    WHERE (d.source_passed, d.key_passed) <> (t.new_source, t.new_key)
      AND (d.source_passed, d.key_passed) IS DISTINCT FROM (t.old_source, t.old_key)
) p
