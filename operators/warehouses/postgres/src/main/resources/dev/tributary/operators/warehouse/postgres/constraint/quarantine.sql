INSERT INTO tributary.quarantine (pipeline, source, key, file, raw, rule, reason, batch)
SELECT ${pipeline}, source, key, file, ${raw}, (${rules})[fault + 1], CASE fault ${reasons} END, ${batch}
FROM ${verdicts} r
WHERE table_name = ${table} AND fault IS NOT NULL
ON CONFLICT (pipeline, source, key) DO UPDATE
SET file = excluded.file, raw = excluded.raw, rule = excluded.rule, reason = excluded.reason, batch = excluded.batch
WHERE (quarantine.raw, quarantine.reason) <> (excluded.raw, excluded.reason)
