INSERT INTO tributary.delta (part, sequence, reconformed, operation, target, source, key, file, cells)
SELECT ${part}, 0, true, 'PUT', table_name, source, key, file, cells
FROM tributary.incoming i
WHERE pipeline = ${pipeline} AND table_name = ${table}
  AND (source, key) IN (
      SELECT source, key FROM tributary.incoming WHERE pipeline = ${pipeline} AND table_name = ${table}
      EXCEPT SELECT source, key FROM tributary.delta WHERE part = ANY (${parts}) AND target = ${table}
  )
