-- The orphans that need a key which has just come, and the orphans that need theirs in turn.
WITH RECURSIVE hopeful (id) AS (
    SELECT child.id
    FROM (
        SELECT label FROM ${keys}
        UNION SELECT k.label FROM ${freed} f CROSS JOIN LATERAL (SELECT label FROM tributary.incoming_label WHERE id = f.id AND role = 'K' OFFSET 0) k
    ) t
    CROSS JOIN LATERAL (SELECT id FROM tributary.incoming_label WHERE label = t.label AND role = 'F' OFFSET 0) child
    WHERE EXISTS (SELECT FROM tributary.incoming_held WHERE id = child.id AND orphan OFFSET 0)
    UNION
    SELECT child.id
    FROM hopeful h
    CROSS JOIN LATERAL (SELECT label FROM tributary.incoming_label WHERE id = h.id AND role = 'K' OFFSET 0) k
    CROSS JOIN LATERAL (SELECT id FROM tributary.incoming_label WHERE label = k.label AND role = 'F' OFFSET 0) child
    WHERE EXISTS (SELECT FROM tributary.incoming_held WHERE id = child.id AND orphan OFFSET 0)
), released AS (
    DELETE FROM tributary.incoming_held WHERE id = ANY (ARRAY(SELECT id FROM hopeful)) RETURNING id
)
INSERT INTO ${examined} SELECT id FROM released
