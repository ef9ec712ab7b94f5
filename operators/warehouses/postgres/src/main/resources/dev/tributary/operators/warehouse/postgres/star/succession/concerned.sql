-- The versions of the entities in which any holder changes, with those of what was merged into them.
SELECT h._sk, '-infinity'::timestamptz AS _since
FROM (
    SELECT source, key, bool_or(renamed OR mixed_from IS NOT NULL) OVER (PARTITION BY host_key, host_source) AS changes FROM ${fates}
) f
CROSS JOIN LATERAL (SELECT _sk FROM ${history} WHERE _source = f.source AND _key = f.key OFFSET 0) h
WHERE f.changes
