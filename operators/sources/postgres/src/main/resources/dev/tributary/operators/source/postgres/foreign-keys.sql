-- A partition's keys count as those of its table.
SELECT DISTINCT coalesce(pg_partition_root(k.conrelid), k.conrelid)::oid AS child, pairs.columns,
    coalesce(pg_partition_root(k.confrelid), k.confrelid)::oid AS parent, pairs.keys
FROM pg_constraint k, LATERAL (
    SELECT array_agg(a.attname::text ORDER BY position) AS columns, array_agg(b.attname::text ORDER BY position) AS keys
    FROM unnest(k.conkey, k.confkey) WITH ORDINALITY pair (own, named, position)
    JOIN pg_attribute a ON (a.attrelid, a.attnum) = (k.conrelid, pair.own)
    JOIN pg_attribute b ON (b.attrelid, b.attnum) = (k.confrelid, pair.named)
) pairs
WHERE k.contype = 'f'
ORDER BY 1, 2, 3
