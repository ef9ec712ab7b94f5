CREATE TEMPORARY TABLE purged_for_good AS
SELECT * FROM ${purged} p WHERE NOT EXISTS (SELECT FROM ${table} t WHERE (t._source, t._key) = (p._source, p._key));

DELETE FROM tributary.surrogate s USING pg_temp.purged_for_good p
WHERE (s.pipeline, s.table_name) = (${id}) AND (s.source, s.key) = (p._source, p._key);

DELETE FROM tributary.alias a USING pg_temp.purged_for_good p
WHERE (a.pipeline, a.table_name) = (${id}) AND (a._entity_source, a._entity_key) = (p._source, p._key);

DELETE FROM tributary.former_entity f USING pg_temp.purged_for_good p
WHERE (f.pipeline, f.table_name) = (${id}) AND (f._entity_source, f._entity_key) = (p._source, p._key);

DELETE FROM tributary.entity_claim c USING pg_temp.purged_for_good p
WHERE (c.pipeline, c.table_name) = (${id}) AND (c.source, c.key) = (p._source, p._key);

DELETE FROM tributary.entity_claim c USING pg_temp.purged_for_good p
WHERE (c.pipeline, c.table_name) = (${id}) AND (c._entity_source, c._entity_key) = (p._source, p._key);

DELETE FROM tributary.merged m USING pg_temp.purged_for_good p
WHERE (m.pipeline, m.table_name) = (${id}) AND (m.source, m.key) = (p._source, p._key);

DELETE FROM tributary.merged m USING pg_temp.purged_for_good p
WHERE (m.pipeline, m.table_name) = (${id}) AND (m.into_source, m.into_key) = (p._source, p._key);

DROP TABLE pg_temp.purged_for_good
