SELECT l.first_source, l.first_key, l.second_source, l.second_key, l.score
FROM tributary.link l
WHERE (l.pipeline, l.table_name, l.grade) = (?, ?, 'linked')
  AND (? OR EXISTS (
      SELECT FROM %1$s a, %1$s b
      WHERE (a._source, a._key, b._source, b._key) = (l.first_source, l.first_key, l.second_source, l.second_key)
        AND %2$s || ' ' || %3$s ILIKE ALL (?::text[])))
ORDER BY l.score, l.weight, 1, 2, 3, 4
LIMIT ?
