-- A dimension's changes, each under the name of the history that it belongs to.
WITH last AS (
    SELECT DISTINCT ON (key, source) source, key, changed_at, corrects FROM ${changes} ORDER BY key, source, sequence DESC
)
SELECT * FROM ${changes} c WHERE NOT EXISTS (SELECT FROM ${paths} p WHERE p.source = c.source AND p.key = c.key)
UNION ALL
-- Two keys' changes may come from two subtasks, so only their times tell their order.
SELECT to_source, to_key, row_number() OVER (PARTITION BY to_key, to_source ORDER BY reached, own, sequence), part, cells, changed_at, corrects
FROM (
    SELECT c.*, p.to_source, p.to_key, (source, key) = (p.to_source, p.to_key) AS own,
           max(c.changed_at) OVER (PARTITION BY key, source ORDER BY c.sequence) AS reached
    FROM ${changes} c JOIN ${paths} p USING (source, key)
    WHERE p.to_key IS NOT NULL AND c.cells IS NOT NULL
) c
UNION ALL
-- The last state has no cells, because it is read from the table.
SELECT source, key, 9223372036854775807, NULL, NULL,
       CASE WHEN resumed AND corrects THEN (extract(epoch FROM now()) * 1000000)::bigint ELSE changed_at END,
       amended OR (corrects AND NOT resumed)
FROM (
    SELECT e.source, e.key, e.amended, e.resumed,
           coalesce(l.changed_at, (SELECT max(changed_at) FROM last), 0) AS changed_at,
           coalesce(l.corrects, (SELECT bool_and(corrects) FROM last), true) AS corrects
    FROM (
        SELECT _source, _key, amended, resumed, _source, _key FROM ${ends}
        UNION ALL
        SELECT to_source, to_key, false, false, source, key FROM ${fates} WHERE renamed AND NOT wins
    ) e (source, key, amended, resumed, sent_source, sent_key)
    LEFT JOIN last l ON l.source = e.sent_source AND l.key = e.sent_key
) e
