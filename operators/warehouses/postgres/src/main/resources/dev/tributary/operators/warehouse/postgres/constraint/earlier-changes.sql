-- A history takes each change of a row, and not only its last. Those that fail a check by themselves make no version.
INSERT INTO tributary.delta (part, sequence, changed_at, reconformed, operation, target, source, key, file, cells)
SELECT ${part}, sequence, changed_at, reconformed, operation, ${table}, source, key, file, CASE WHEN operation = 'PUT' THEN cells END
FROM (
    SELECT r.sequence, r.changed_at, r.reconformed, r.operation, r.source, r.key, r.file, ${numbering}
    FROM (
        SELECT *, max(sequence) OVER (PARTITION BY source, key) AS last
        FROM tributary.delta WHERE part = ANY (${parts}) AND target = ${table}
    ) r ${lookups}
    WHERE r.sequence < r.last
) earlier
WHERE operation = 'REMOVE' OR fault IS NULL
