SELECT r._source, r._key, r._entity_key, %s
FROM unnest(?::text[], ?::text[]) wanted (source, key)
JOIN %s r ON (r._source, r._key) = (wanted.source, wanted.key)
