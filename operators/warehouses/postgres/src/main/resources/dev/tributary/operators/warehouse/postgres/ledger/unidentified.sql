-- Of some tables of a schema and their partitions, those that are published and have nothing to identify a row by.
SELECT c.oid::regclass::text
FROM pg_class root
JOIN pg_namespace n ON n.oid = root.relnamespace
JOIN pg_class c ON c.oid = root.oid OR c.oid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = root.oid)
WHERE EXISTS (SELECT FROM pg_publication WHERE pubupdate OR pubdelete)
  AND n.nspname = ? AND root.relname = ANY (?) AND c.relkind = 'r' AND c.relreplident = 'd'
  AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary)
  AND EXISTS (SELECT FROM pg_publication_tables p JOIN pg_namespace own ON own.oid = c.relnamespace
        WHERE (p.schemaname, p.tablename) IN ((own.nspname, c.relname), (n.nspname, root.relname)))
