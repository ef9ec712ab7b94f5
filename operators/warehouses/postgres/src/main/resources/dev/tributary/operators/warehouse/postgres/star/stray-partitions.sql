-- Those partitions of a fact that Tributary has made in the fact's own schema, and that are not published by their own names.
SELECT format('%I.%I', n.nspname, c.relname)
FROM pg_class fact
JOIN pg_inherits i ON i.inhparent = fact.oid
JOIN pg_class c ON c.oid = i.inhrelid AND c.relnamespace = fact.relnamespace
JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE fact.oid = ?::regclass AND starts_with(c.relname, '_')
    AND NOT EXISTS (SELECT FROM pg_publication_tables p WHERE (p.schemaname, p.tablename) = (n.nspname, c.relname))
