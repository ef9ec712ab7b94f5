-- concat writes a value as the sources' samples do, where a cast would turn t into true.
SELECT left(concat(value), 200), count(*)
FROM (SELECT %1$s AS value FROM %2$s WHERE _source = ? AND %1$s IS NOT NULL LIMIT ?) sample
GROUP BY 1
