-- Of the holders that go to one entity the oldest wins, and the others are merged into it. One that no row claims goes
-- where its host does. to_source and to_key are what its history will go by.
WITH placed AS (
    SELECT h.*, coalesce(own.new_source, host.new_source, h.host_source) AS new_source,
           coalesce(own.new_key, host.new_key, h.host_key) AS new_key,
           coalesce(own.new_key, host.new_key) IS NOT NULL AS alive, own.occupied IS TRUE AS occupied
    FROM ${holders} h
    LEFT JOIN ${heirs} own USING (holder)
    LEFT JOIN (SELECT h.source, h.key, x.new_source, x.new_key FROM ${holders} h JOIN ${heirs} x USING (holder) WHERE h.merged = 0) host
        ON host.source = h.host_source AND host.key = h.host_key
), ranked AS (
    SELECT *, row_number() OVER w = 1 AS wins, first_value(number) OVER w AS into_number, first_value(sk) OVER w AS into_sk
    FROM (
        SELECT *, merged <> 0 AND bool_or(merged = 0) OVER (PARTITION BY new_key, new_source, host_key, host_source) AS with_host
        FROM placed
    ) p
    WINDOW w AS (PARTITION BY new_key, new_source
                 ORDER BY ${pinned} AND (source, key) = (new_source, new_key) DESC, with_host, number, first_sk, source, key)
), numbered AS (
    SELECT *, CASE WHEN wins THEN 0 WHEN merged <> 0 THEN merged ELSE nextval('tributary.merged_id_seq') END AS merged_as
    FROM ranked
), renamed AS (
    SELECT *, CASE WHEN wins THEN new_source ELSE source END AS to_source,
           CASE WHEN wins THEN new_key ELSE 'merged ' || merged_as END AS to_key
    FROM numbered
)
-- From mixed_from on, its versions may show the values of a row that has turned out to be someone else.
SELECT f.*, (f.to_source, f.to_key) <> (f.source, f.key) AS renamed, m.mixed_from
FROM renamed f
LEFT JOIN (
    SELECT c.holder, min(c.shown_from) AS mixed_from
    FROM ${claims} c JOIN ${heirs} x USING (holder)
    WHERE ${linked} AND coalesce((c.new_source, c.new_key) <> (x.new_source, x.new_key), NOT ${consolidated})
    GROUP BY 1
) m USING (holder)
