SELECT r._source, r._key, r._entity_key, %s
FROM %s r
ORDER BY r._source, r._key
LIMIT 1000
