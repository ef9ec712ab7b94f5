-- The examined rows that are held or must be written. One that has only now been admitted was in quarantine.
SELECT e.id, i.table_name, i.source, i.key, i.file, held.fault, q.key IS NOT NULL AS quarantined, t.cells AS numbered,
       CASE WHEN t.id IS NULL OR held.fault IS NOT NULL THEN i.cells END AS cells
FROM ${examined} e
LEFT JOIN ${translated} t USING (id)
CROSS JOIN LATERAL (SELECT table_name, source, key, file, cells FROM tributary.incoming WHERE id = e.id OFFSET 0) i
LEFT JOIN LATERAL (SELECT fault FROM tributary.incoming_held WHERE id = e.id OFFSET 0) held ON true
LEFT JOIN LATERAL (SELECT key FROM tributary.quarantine WHERE pipeline = ${pipeline} AND source = i.source AND key = i.key OFFSET 0) q ON true
WHERE i.table_name = ANY (${tables}) AND (t.id IS NOT NULL OR held.fault IS NOT NULL OR q.key IS NOT NULL)
