SELECT wanted.source, wanted.key, count(*)
FROM unnest(?::text[], ?::text[]) wanted (source, key)
JOIN %s r ON (r._entity_source, r._entity_key) = (wanted.source, wanted.key)
GROUP BY 1, 2
