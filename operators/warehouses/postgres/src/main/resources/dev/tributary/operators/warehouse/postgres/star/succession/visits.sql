-- The entities that rows were put into before their last change, where those differ from the last.
SELECT source, key, entity_source, entity_key
FROM (
    SELECT *, first_value(entity_source) OVER w AS last_source, first_value(entity_key) OVER w AS last_key
    FROM (
        SELECT source, key, sequence, ${sent_source} COLLATE "C" AS entity_source, ${sent_key} COLLATE "C" AS entity_key
        FROM ${delta} AND operation = 'PUT'
    ) d
    WINDOW w AS (PARTITION BY key, source ORDER BY sequence DESC)
) d
WHERE (entity_source, entity_key) <> (last_source, last_key)
