-- A row that has gone has no cells.
WITH gone AS (
    DELETE FROM tributary.incoming
    WHERE id = ANY (ARRAY(
        SELECT i.id
        FROM ${changes} c
        CROSS JOIN LATERAL (
            SELECT id FROM tributary.incoming
            WHERE pipeline = ${pipeline} AND table_name = c.table_name AND source = c.source AND key = c.key OFFSET 0
        ) i
        WHERE c.operation = 'REMOVE'
    ))
    RETURNING id, table_name, source, key, NULL::text[] AS cells
), put AS (
    INSERT INTO tributary.incoming (pipeline, table_name, source, key, file, cells)
    SELECT ${pipeline}, table_name, source, key, file, cells FROM ${changes} WHERE operation = 'PUT'
    ON CONFLICT (pipeline, table_name, source, key) DO UPDATE SET file = excluded.file, cells = excluded.cells
    RETURNING id, table_name, source, key, cells
)
SELECT * FROM gone UNION ALL SELECT * FROM put
