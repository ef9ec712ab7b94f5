INSERT INTO tributary.schema_change (pipeline, number, source_table, change)
SELECT ?, coalesce(max(number), 0) + 1, ?, ?
FROM tributary.schema_change
WHERE pipeline = ?
