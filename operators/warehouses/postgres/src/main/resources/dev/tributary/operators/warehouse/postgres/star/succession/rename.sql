-- Bookkeeping that names a matched entity's history follows that history.
UPDATE ${bookkeeping} b SET _entity_source = n.to_source, _entity_key = n.to_key
FROM (
    SELECT b.ctid AS place, f.to_source, f.to_key
    FROM ${fates} f
    CROSS JOIN LATERAL (
        SELECT ctid, pipeline, table_name FROM ${bookkeeping} WHERE _entity_key = f.key AND _entity_source = f.source OFFSET 0
    ) b
    -- Within the subquery, these would make the planner read all the table's rows by the primary key.
    WHERE (b.pipeline, b.table_name) = (${id}) AND f.renamed
) n
WHERE b.ctid = n.place
