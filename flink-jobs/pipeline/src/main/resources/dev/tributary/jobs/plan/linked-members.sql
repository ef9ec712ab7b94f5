SELECT r._source, r._key, r._entity_key, %s
FROM %s r
WHERE r._entity_source = ? AND r._entity_key = ANY (?)
