-- For each holder, the one entity that it goes to. An entity's own key is a claim too, and the weakest unless pinned.
WITH sizes AS (
    SELECT new_source, new_key, count(*) AS rows FROM ${rows} WHERE new_key IS NOT NULL GROUP BY 1, 2
), offers AS (
    SELECT holder, new_source, new_key, min(batch) FILTER (WHERE NOT returned) AS batch, count(*) AS rows
    FROM ${claims}
    WHERE new_key IS NOT NULL AND (NOT ${pinned} OR (timed AND NOT ${rematched}))
    GROUP BY 1, 2, 3
    UNION ALL
    SELECT holder, source, key, NULL, 0 FROM ${holders} WHERE merged = 0
)
SELECT DISTINCT ON (holder) holder, new_source, new_key, bool_or(stays) OVER (PARTITION BY holder) AS occupied
FROM (
    SELECT o.*, h.source AS old_source, h.key AS old_key, s.rows - o.rows AS strangers,
           (h.source, h.key) = (new_source, new_key) AS stays, (h.source, h.own_key) = (new_source, new_key) AS same_key
    FROM offers o JOIN ${holders} h USING (holder) JOIN sizes s USING (new_source, new_key)
) p
WHERE stays OR (${allowed})
ORDER BY holder, ${pinned} AND stays DESC, batch NULLS LAST, NOT ${linked} AND same_key DESC, rows DESC, strangers,
         same_key DESC, new_source, new_key
