-- A change that the job did not send gets the time of the latest that it did, which caused it.
INSERT INTO tributary.delta (part, sequence, changed_at, reconformed, fresh, operation, target, source, key, file, cells)
SELECT ${part}, coalesce(c.sequence, 0),
       coalesce(c.changed_at, (SELECT max(changed_at) FROM ${changes}), 0),
       coalesce(c.reconformed, (SELECT coalesce(bool_and(reconformed), true) FROM ${changes})),
       coalesce(c.fresh, false) AND v.id IS NOT NULL AND v.fault IS NULL,
       CASE WHEN v.id IS NOT NULL AND v.fault IS NULL THEN 'PUT' ELSE 'REMOVE' END,
       table_name, source, key, v.file, CASE WHEN v.fault IS NULL THEN coalesce(v.numbered, late.cells) END
FROM (SELECT * FROM ${verdicts} WHERE fault IS NULL OR NOT quarantined) v
LEFT JOIN ${late} late USING (id, table_name)
FULL JOIN (SELECT * FROM ${changes} WHERE table_name = ANY (${tables})) c USING (table_name, source, key);

DELETE FROM tributary.quarantine q USING ${verdicts} v
WHERE v.quarantined AND v.fault IS NULL AND q.pipeline = ${pipeline} AND q.source = v.source AND q.key = v.key
