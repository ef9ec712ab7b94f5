SELECT DISTINCT source AS _source, key AS _key
FROM tributary.delta
WHERE part = ANY (?) AND target IS NULL AND operation = 'PURGE'
