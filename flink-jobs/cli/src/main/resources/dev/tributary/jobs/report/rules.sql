SELECT source, rule, count(*) AS rows
FROM tributary.quarantine
WHERE pipeline = ?
GROUP BY source, rule
ORDER BY rows DESC, source, rule
LIMIT 50
