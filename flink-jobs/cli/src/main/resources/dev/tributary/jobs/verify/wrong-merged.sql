-- What was merged names the present number of the entity that it became, and its own number is no entity's.
SELECT t._source AS source, t._key AS key, 'WRONG_KEY' AS kind, ARRAY['into_${kept} in tributary.merged'] AS columns
FROM ${merged} m JOIN ${table} t ON (t._source, t._key) = (m.into_source, m.into_key)
WHERE m.into_${kept} <> t.${column}
UNION ALL
SELECT t._source, t._key, 'RETIRED_NUMBER', ARRAY[${name}]
FROM ${merged} m JOIN ${table} t ON t.${column} = m.${kept}
