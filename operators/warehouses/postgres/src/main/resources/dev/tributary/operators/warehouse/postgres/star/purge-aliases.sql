DELETE FROM tributary.alias a USING ${purged} p
WHERE a.pipeline = ${pipeline} AND (a.row_source, a.row_key) = (p._source, p._key)
