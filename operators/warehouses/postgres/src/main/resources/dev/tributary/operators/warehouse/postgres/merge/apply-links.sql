-- A link's key is a JSON array of its two rows' sources and keys.
WITH last AS (
    SELECT ?::text AS pipeline, ?::text AS table_name, operation, cells,
           pair ->> 0 AS first_source, pair ->> 1 AS first_key, pair ->> 2 AS second_source, pair ->> 3 AS second_key
    FROM (
        SELECT DISTINCT ON (key) key::jsonb AS pair, operation, cells
        FROM tributary.delta
        WHERE part = ANY (?) AND target = ?
        ORDER BY key, sequence DESC
    ) changes
), removed AS (
    DELETE FROM tributary.link k
    USING last l
    WHERE l.operation = 'REMOVE'
      AND (k.first_key, k.second_key, k.first_source, k.second_source, k.table_name, k.pipeline)
        = (l.first_key COLLATE "C", l.second_key COLLATE "C", l.first_source COLLATE "C", l.second_source COLLATE "C", l.table_name, l.pipeline)
)
INSERT INTO tributary.link AS k
    (pipeline, table_name, first_source, first_key, second_source, second_key, grade, score, weight, shares, why)
SELECT pipeline, table_name, first_source, first_key, second_source, second_key,
       cells[1], cells[2]::float8, cells[3]::float8, cells[4]::jsonb, cells[5]
FROM last
WHERE operation = 'PUT'
ON CONFLICT (first_key, second_key, first_source, second_source, table_name, pipeline) DO UPDATE
SET (grade, score, weight, shares, why) = (excluded.grade, excluded.score, excluded.weight, excluded.shares, excluded.why)
