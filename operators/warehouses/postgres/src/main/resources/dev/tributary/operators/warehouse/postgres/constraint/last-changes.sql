SELECT DISTINCT ON (key, source, target) target AS table_name, source, key, sequence, changed_at, reconformed, fresh, operation, file, cells
FROM tributary.delta
WHERE part = ANY (${parts}) AND target = ANY (${tables})
ORDER BY key, source, target, sequence DESC
