SELECT number, to_char(seen_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS'), source_table, change
FROM tributary.schema_change
WHERE pipeline = ? AND number > ?
ORDER BY number DESC
LIMIT ?
