WITH added AS (
    INSERT INTO tributary.incoming_label (id, number, fault, role, label, pipeline)
    -- OFFSET 0 keeps each hash from being worked out twice.
    SELECT DISTINCT id, number, fault, role, label, ${pipeline} FROM (${labels} OFFSET 0) labels WHERE label IS NOT NULL
    ORDER BY id, role, fault, label
    RETURNING id, number, role, label
)
-- The names and keys that have come or gone.
SELECT DISTINCT label
FROM (SELECT * FROM added UNION ALL SELECT * FROM ${old}) sides
WHERE role IN ('N', 'K')
GROUP BY id, number, label
HAVING count(*) = 1
