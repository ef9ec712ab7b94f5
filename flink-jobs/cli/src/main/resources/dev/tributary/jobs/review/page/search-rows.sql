-- Unordered, so that the scan of a large table ends with the last row that is shown.
SELECT r._source, r._key, r._entity_source, r._entity_key, ARRAY[%s] AS cells
FROM %s r
WHERE %s ILIKE ALL (?::text[])
LIMIT ?
