SELECT table_name, column_name, data_type, column_type,
       COALESCE(character_set_name, '') AS charset,
       COALESCE(character_maximum_length, numeric_precision, 0) AS length,
       COALESCE(numeric_scale, 0) AS scale,
       COALESCE(collation_name, '') AS collated,
       is_nullable = 'YES' AS nullable,
       extra LIKE '%VIRTUAL GENERATED%' AS computed,
       column_comment
FROM information_schema.columns
WHERE table_schema = ? AND (? = '' OR table_name = ?)
ORDER BY ordinal_position
