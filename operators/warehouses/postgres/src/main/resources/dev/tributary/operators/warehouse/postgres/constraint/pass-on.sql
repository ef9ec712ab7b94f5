DELETE FROM tributary.generated
WHERE ctid = ANY (ARRAY(
    SELECT g.ctid
    FROM ${passed} p
    CROSS JOIN LATERAL (
        SELECT ctid FROM tributary.generated WHERE pipeline = ${pipeline} AND table_name = ${table} AND identity = p.identity OFFSET 0
    ) g
));

INSERT INTO tributary.generated (pipeline, table_name, identity, number)
SELECT DISTINCT ON (n.identity) ${pipeline}, ${table}, n.identity, e.number
FROM ${passed} e CROSS JOIN LATERAL (${identity}) n (identity)
WHERE e.key IS NOT NULL
ORDER BY n.identity, e.number
ON CONFLICT (pipeline, table_name, identity) DO UPDATE SET number = excluded.number
