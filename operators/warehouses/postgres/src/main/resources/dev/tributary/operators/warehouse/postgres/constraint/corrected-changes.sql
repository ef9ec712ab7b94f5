-- Changes from before an edit have their cells in other slots. A history needs only the time of the last one, which the row
-- takes as the edit has conformed it again.
INSERT INTO tributary.delta (part, sequence, changed_at, operation, target, source, key)
SELECT ${part}, sequence, changed_at, 'PUT', target, source, key
FROM (
    SELECT *, max(sequence) OVER whole AS last, max(sequence) FILTER (WHERE NOT reconformed) OVER whole AS last_sent
    FROM tributary.delta WHERE part = ANY (${parts}) AND target = ${table}
    WINDOW whole AS (PARTITION BY source, key)
) r
WHERE sequence = last_sent AND sequence < last
