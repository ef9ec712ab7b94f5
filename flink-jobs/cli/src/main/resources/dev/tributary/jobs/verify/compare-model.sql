-- Each row that the job has sent is either in the table, with its numbers, or in quarantine.
INSERT INTO pg_temp.difference
SELECT %1$s, source, key, kind, columns
FROM (
    SELECT source, key,
           CASE
               WHEN q.reason ~ '^Table .* rejected the row: ' THEN NULL
               WHEN e.admitted IS NULL THEN 'EXTRA'
               WHEN a.hashes IS NULL AND q.reason IS NULL THEN 'MISSING'
               WHEN e.admitted AND q.reason IS NOT NULL THEN 'QUARANTINED'
               WHEN NOT e.admitted AND a.hashes IS NOT NULL THEN 'UNFIT'
               WHEN e.hashes <> a.hashes THEN 'CHANGED'
           END AS kind,
           ARRAY(SELECT name FROM unnest(%2$s, e.hashes, a.hashes) cell (name, wanted, actual)
                 WHERE e.hashes <> a.hashes AND wanted IS DISTINCT FROM actual) AS columns
    FROM (SELECT _source AS source, _key AS key, _admitted AS admitted, %3$s AS hashes FROM %4$s) e
    FULL JOIN (SELECT _source AS source, _key AS key, %3$s AS hashes FROM %5$s WHERE %6$s) a USING (source, key)
    LEFT JOIN (SELECT source, key, reason FROM tributary.quarantine WHERE pipeline = %7$s) q USING (source, key)
) judged
WHERE kind IS NOT NULL
  AND NOT EXISTS (SELECT FROM pg_temp.difference d WHERE (d.source, d.key) = (judged.source, judged.key) AND d.kind <> 'KEPT')
