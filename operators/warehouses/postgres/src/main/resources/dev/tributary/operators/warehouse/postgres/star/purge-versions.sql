WITH gone AS (
    DELETE FROM ${history} h USING ${purged} p
    WHERE (h._source, h._key) = (p._source, p._key) AND h._valid_to IS NOT NULL
    RETURNING h.*
)
INSERT INTO ${was} SELECT * FROM gone g WHERE NOT EXISTS (SELECT FROM ${was} w WHERE w._sk = g._sk);

DELETE FROM ${now} n USING ${purged} p WHERE (n._source, n._key) = (p._source, p._key) AND n._valid_to IS NOT NULL;

-- A version that stays is now its member's first.
UPDATE ${history} h SET _gap = NULL FROM ${purged} p WHERE (h._source, h._key) = (p._source, p._key)
