-- The foreign keys with a prefix that lead to some tables of a schema, without their copies in partitions.
SELECT k.conname, n.nspname, c.relname
FROM pg_constraint k
JOIN pg_class c ON c.oid = k.conrelid
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_class target ON target.oid = k.confrelid
JOIN pg_namespace home ON home.oid = target.relnamespace
WHERE k.contype = 'f' AND k.conparentid = 0 AND starts_with(k.conname, ?) AND home.nspname = ? AND target.relname = ANY (?)
