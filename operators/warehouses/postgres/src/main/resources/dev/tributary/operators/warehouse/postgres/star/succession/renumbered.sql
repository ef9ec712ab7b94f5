-- The present entities whose key had other numbers before, or none.
SELECT new_source AS _source, new_key AS _key FROM ${fates} WHERE renamed AND wins AND alive
UNION
SELECT source, key FROM ${fates} WHERE renamed AND occupied
