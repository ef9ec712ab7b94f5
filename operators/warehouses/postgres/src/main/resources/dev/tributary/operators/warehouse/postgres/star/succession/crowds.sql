-- The planner takes the delta for a few rows, and may look each of them up.
CREATE INDEX ON ${touched} (key);

UPDATE ${touched} t SET new_source = n._entity_source, new_key = n._entity_key
FROM (${among_touched}) n
WHERE t.source = n._source AND t.key = n._key;

INSERT INTO ${touched}
SELECT n._source, n._key, w._entity_source, w._entity_key, n._entity_source, n._entity_key, false
FROM (${among_stored}) n JOIN ${stored} w USING (_source, _key)
WHERE NOT EXISTS (SELECT FROM ${touched} t WHERE t.source = n._source AND t.key = n._key)
