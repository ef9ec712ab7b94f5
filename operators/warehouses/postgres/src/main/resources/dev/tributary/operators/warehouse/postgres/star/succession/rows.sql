-- Every source row that was or is in one of the entities.
SELECT t.* FROM ${touched} t JOIN ${entities} e ON e.source = t.old_source AND e.key = t.old_key
UNION ALL
SELECT t.* FROM ${touched} t JOIN ${entities} e ON e.source = t.new_source AND e.key = t.new_key WHERE t.old_key IS NULL
UNION ALL
SELECT w._source, w._key, e.source, e.key, e.source, e.key, true
FROM ${entities} e
CROSS JOIN LATERAL (SELECT _source, _key FROM ${was} w WHERE _entity_key = e.key AND _entity_source = e.source OFFSET 0) w
WHERE NOT EXISTS (SELECT FROM ${touched} t WHERE t.source = w._source AND t.key = w._key)
