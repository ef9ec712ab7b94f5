-- Takes out the rows' claims to the holders. A row without a stored claim to its entity has been in it from the start.
WITH stored AS (
    DELETE FROM tributary.entity_claim
    WHERE id = ANY (ARRAY(
        SELECT c.id
        FROM ${entities} e
        CROSS JOIN LATERAL (
            SELECT id FROM tributary.entity_claim
            WHERE _entity_key = e.key AND _entity_source = e.source AND (pipeline, table_name) = (${id}) OFFSET 0
        ) c
    ))
    RETURNING source, key, _entity_source, _entity_key, merged, batch, shown_from
)
SELECT h.holder, c.source, c.key, c.batch, c.shown_from, r.new_source, r.new_key, r.old_key IS NULL AS returned,
       r.timed OR (r.old_source, r.old_key) = (r.new_source, r.new_key) AS timed
FROM (
    SELECT DISTINCT ON (key, source, merged, _entity_key, _entity_source) *
    FROM (
        SELECT * FROM stored
        UNION ALL
        SELECT source, key, old_source, old_key, 0, 0, '-infinity' FROM ${rows} WHERE old_key IS NOT NULL
    ) c
    ORDER BY key, source, merged, _entity_key, _entity_source, batch DESC, shown_from DESC
) c
JOIN ${holders} h ON h.host_key = c._entity_key AND h.host_source = c._entity_source AND h.merged = c.merged
LEFT JOIN ${rows} r ON r.source = c.source AND r.key = c.key
