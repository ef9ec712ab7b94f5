INSERT INTO ${rows}
SELECT i.*
FROM (SELECT id FROM ${ids} wanted EXCEPT SELECT id FROM ${rows}) more
CROSS JOIN LATERAL (SELECT id, table_name, source, key, cells FROM tributary.incoming WHERE id = more.id OFFSET 0) i;
ANALYZE ${rows} (id, table_name)
