SELECT r._source, r._key, r._entity_source, r._entity_key, ARRAY[%s] AS cells
FROM %s r
WHERE (r._entity_source, r._entity_key) = (?, ?)
ORDER BY 1, 2
LIMIT ?
