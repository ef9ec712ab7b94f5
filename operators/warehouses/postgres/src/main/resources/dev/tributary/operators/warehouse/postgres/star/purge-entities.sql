INSERT INTO ${purged}
SELECT r._entity_source, r._entity_key FROM ${purged} p JOIN ${rows} r USING (_source, _key)
UNION
SELECT c._entity_source, c._entity_key
FROM ${purged} p
JOIN tributary.entity_claim c ON (c.pipeline, c.table_name) = (${id}) AND (c.source, c.key) = (p._source, p._key)
UNION
SELECT a._entity_source, a._entity_key
FROM ${purged} p
JOIN tributary.alias a ON (a.pipeline, a.table_name) = (${id}) AND (a.row_source, a.row_key) = (p._source, p._key)
EXCEPT
SELECT * FROM ${purged}
