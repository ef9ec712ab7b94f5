-- The rows that have joined an entity claim its numbers from now on.
INSERT INTO tributary.entity_claim (pipeline, table_name, source, key, _entity_source, _entity_key, merged, batch, shown_from)
SELECT ${id}, r.source, r.key, r.new_source, r.new_key, 0, ${batch}, coalesce(v.shown_from, '-infinity')
FROM ${rows} r
JOIN ${fates} f ON f.wins AND f.new_source = r.new_source AND f.new_key = r.new_key
LEFT JOIN (${shown}) v (source, key, shown_from) ON v.source = r.new_source AND v.key = r.new_key
WHERE ${consolidated} AND NOT EXISTS (SELECT FROM ${claims} c WHERE c.holder = f.holder AND c.source = r.source AND c.key = r.key)
