-- Whether a fact has so many partitions, and nothing that DROP TABLE would take with one of them without a word: a publication,
-- or an index, trigger, constraint or policy of the partition's own.
WITH parts AS (SELECT c.* FROM pg_inherits i JOIN pg_class c ON c.oid = i.inhrelid WHERE i.inhparent = ?::regclass)
SELECT count(*) = ? AND NOT bool_or(
    EXISTS (SELECT FROM pg_publication_tables p JOIN pg_class c ON c.relname = p.tablename
        JOIN pg_namespace n ON (n.oid, n.nspname) = (c.relnamespace, p.schemaname)
        WHERE c.oid IN (parts.oid, pg_partition_root(parts.oid)::oid))
    OR EXISTS (SELECT FROM pg_index x JOIN pg_class c ON c.oid = x.indexrelid WHERE x.indrelid = parts.oid AND NOT c.relispartition)
    OR EXISTS (SELECT FROM pg_trigger t WHERE t.tgrelid = parts.oid AND NOT t.tgisinternal)
    OR EXISTS (SELECT FROM pg_constraint k WHERE k.conrelid = parts.oid AND k.conislocal AND k.conparentid = 0 AND k.contype <> 'n')
    OR EXISTS (SELECT FROM pg_policy y WHERE y.polrelid = parts.oid))
FROM parts
