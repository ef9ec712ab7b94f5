-- The partition of this name of any table in a schema.
SELECT format('%I.%I', n.nspname, c.relname)
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_inherits i ON i.inhrelid = c.oid
JOIN pg_class parent ON parent.oid = i.inhparent
JOIN pg_namespace home ON home.oid = parent.relnamespace
WHERE c.relname = ? AND c.relispartition AND home.nspname = ?
