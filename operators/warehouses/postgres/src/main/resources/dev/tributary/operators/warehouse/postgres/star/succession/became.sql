-- What was merged names the present number of the entity that it became.
UPDATE tributary.merged m SET ${into} = n.number
FROM (
    SELECT m.id, t.${column} AS number
    FROM ${members} t
    CROSS JOIN LATERAL (
        SELECT id, ${into} AS number FROM tributary.merged
        WHERE into_key = t._key AND into_source = t._source AND (pipeline, table_name) = (${id}) OFFSET 0
    ) m
    WHERE m.number IS DISTINCT FROM t.${column}
) n
WHERE m.id = n.id
