-- Numbers count up from 1, in the order of the rows' sources and keys.
INSERT INTO tributary.last_generated VALUES (${pipeline}, ${table}, 0) ON CONFLICT DO NOTHING;
WITH taken AS (
    UPDATE tributary.last_generated SET number = number + (SELECT count(*) FROM ${wanted})
    WHERE pipeline = ${pipeline} AND table_name = ${table}
    RETURNING number - (SELECT count(*) FROM ${wanted}) AS base
)
INSERT INTO tributary.generated (pipeline, table_name, identity, number)
SELECT ${pipeline}, ${table}, identity, (SELECT base FROM taken) + row_number() OVER (ORDER BY source, length(key), key)
FROM ${wanted}
ORDER BY identity
