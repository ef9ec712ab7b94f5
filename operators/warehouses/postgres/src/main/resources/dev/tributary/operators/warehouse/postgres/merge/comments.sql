-- The comments of some relations of a schema that the user owns: a row for each, with no column, and one for each column.
SELECT c.relname, c.relkind = 'v', part.name, coalesce(d.description, '')
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
CROSS JOIN LATERAL (
    SELECT 0 AS number, NULL AS name
    UNION ALL
    SELECT a.attnum, a.attname FROM pg_attribute a WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
) part
LEFT JOIN pg_description d ON (d.classoid, d.objoid, d.objsubid) = ('pg_class'::regclass, c.oid, part.number)
WHERE n.nspname = ? AND c.relname = ANY (?) AND c.relkind IN ('r', 'p', 'v') AND pg_has_role(c.relowner, 'USAGE')
