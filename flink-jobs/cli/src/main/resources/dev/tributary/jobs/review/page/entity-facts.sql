-- For each entity, its first surrogate key and the facts that have any of its keys. With history it has one for each version.
SELECT wanted.source, wanted.key, min(d._sk), count(f.%3$s)
FROM unnest(?::text[], ?::text[]) wanted (source, key)
JOIN %1$s d ON (d._source, d._key) = (wanted.source, wanted.key)
LEFT JOIN %2$s f ON f.%3$s = d._sk
GROUP BY 1, 2
