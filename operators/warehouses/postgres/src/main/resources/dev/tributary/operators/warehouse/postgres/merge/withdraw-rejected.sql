INSERT INTO tributary.delta (part, sequence, operation, target, source, key, file, cells)
SELECT ?, 9223372036854775807, change.*, ?, ?, ?, ARRAY[?, ?, 'warehouse']
FROM (VALUES ('REMOVE', ?), ('QUARANTINE', NULL)) change (operation, target)
