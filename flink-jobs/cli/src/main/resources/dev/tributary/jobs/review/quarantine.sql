-- The first few rows that each rule keeps out of each source table, with the number of them all.
SELECT source, ranked.rule, rows, key, file, reason, raw
FROM (
    SELECT pipeline, source, rule, key,
           count(*) OVER (PARTITION BY source, rule) AS rows,
           row_number() OVER (PARTITION BY source, rule ORDER BY key) AS position
    FROM tributary.quarantine
    WHERE pipeline = ?
) ranked
JOIN tributary.quarantine USING (pipeline, source, key)
WHERE position <= ?
ORDER BY rows DESC, source, ranked.rule, key
