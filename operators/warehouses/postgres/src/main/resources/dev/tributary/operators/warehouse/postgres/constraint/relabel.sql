WITH added AS (
    INSERT INTO tributary.incoming_label (id, number, fault, role, label, pipeline)
    SELECT DISTINCT id, number, fault, role, label, ${pipeline} FROM (${labels}) labels WHERE label IS NOT NULL
    RETURNING id, number, role, label
)
-- The names and keys that have come or gone.
SELECT DISTINCT label
FROM (SELECT * FROM added UNION ALL SELECT * FROM ${old}) sides
WHERE role IN ('N', 'K')
GROUP BY id, number, label
HAVING count(*) = 1
