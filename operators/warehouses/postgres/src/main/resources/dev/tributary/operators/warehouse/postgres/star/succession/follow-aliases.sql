-- In a linked table, a value that a row has given up leads to that row's entity. If the row is gone, it leads to the
-- entity that has the first numbers that the row had.
UPDATE tributary.alias a SET _entity_source = n.new_source, _entity_key = n.new_key
FROM (
    SELECT a.ctid AS place, coalesce(c.new_source, f.new_source) AS new_source, coalesce(c.new_key, f.new_key) AS new_key
    FROM ${fates} f
    CROSS JOIN LATERAL (
        SELECT ctid, * FROM tributary.alias WHERE _entity_key = f.key AND _entity_source = f.source OFFSET 0
    ) a
    LEFT JOIN (
        SELECT DISTINCT ON (c.key, c.source) c.source, c.key,
               coalesce(c.new_source, f.new_source) AS new_source, coalesce(c.new_key, f.new_key) AS new_key
        FROM ${claims} c JOIN ${fates} f USING (holder)
        ORDER BY c.key, c.source, c.batch, f.merged DESC
    ) c ON c.source = a.row_source AND c.key = a.row_key
    -- Within the subquery, these would make the planner read all the table's rows by the primary key.
    WHERE (a.pipeline, a.table_name) = (${id}) AND f.merged = 0
) n
WHERE a.ctid = n.place AND (a._entity_source, a._entity_key) <> (n.new_source, n.new_key)
