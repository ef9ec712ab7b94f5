DELETE FROM tributary.merged WHERE id = ANY (ARRAY(SELECT merged FROM ${fates} WHERE wins AND merged <> 0));

INSERT INTO tributary.merged AS m
    (id, pipeline, table_name, source, key, sk, number, into_source, into_key, into_sk, into_number, batch)
SELECT merged_as, ${id}, source, key, sk, number, new_source, new_key, into_sk, into_number, ${batch}
FROM ${fates} WHERE NOT wins
ON CONFLICT (id) DO UPDATE
SET (into_source, into_key, into_sk, into_number) = (excluded.into_source, excluded.into_key, excluded.into_sk, excluded.into_number);

DELETE FROM tributary.surrogate
WHERE ctid = ANY (ARRAY(
    SELECT s.ctid
    FROM ${fates} f
    CROSS JOIN LATERAL (SELECT ctid FROM tributary.surrogate WHERE (pipeline, table_name, source, key) = (${id}, f.source, f.key) OFFSET 0) s
    WHERE f.renamed
));

INSERT INTO tributary.surrogate (pipeline, table_name, source, key, sk)
SELECT ${id}, new_source, new_key, sk FROM ${fates} WHERE renamed AND wins AND sk IS NOT NULL AND NOT ${versioned};

-- A row keeps its claims while it is with their holder, or is gone. Those that go without saying are not stored.
INSERT INTO tributary.entity_claim (pipeline, table_name, source, key, _entity_source, _entity_key, merged, batch, shown_from)
SELECT ${id}, c.source, c.key, f.new_source, f.new_key, f.merged_as, c.batch, least(c.shown_from, f.mixed_from)
FROM ${claims} c JOIN ${fates} f USING (holder)
WHERE ${consolidated} AND (c.new_key IS NULL OR (c.new_source, c.new_key) = (f.new_source, f.new_key))
  AND (NOT f.wins OR c.batch > 0 OR (${linked} AND c.new_key IS NULL))
