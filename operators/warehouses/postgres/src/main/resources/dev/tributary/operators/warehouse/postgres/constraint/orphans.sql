-- The rows that need a key which no admitted row has, and all that descend from them.
WITH RECURSIVE lacking AS MATERIALIZED (
    SELECT label
    FROM (
        SELECT f.label FROM ${examined} e CROSS JOIN LATERAL (SELECT label FROM tributary.incoming_label WHERE id = e.id AND role = 'F' OFFSET 0) f
        UNION SELECT label FROM ${keys}
        -- Of the rows that were found to have a key, only the faulty ones are held.
        EXCEPT SELECT label FROM ${bearers}
        UNION SELECT k.label FROM ${faulty} f CROSS JOIN LATERAL (SELECT label FROM tributary.incoming_label WHERE id = f.id AND role = 'K' OFFSET 0) k
    ) doubtful
    WHERE NOT EXISTS (
        SELECT FROM tributary.incoming_label parent
        WHERE label = doubtful.label AND role = 'K' AND NOT EXISTS (SELECT FROM tributary.incoming_held WHERE id = parent.id OFFSET 0)
        OFFSET 0
    )
), orphan (id, fault) AS (
    SELECT child.*
    FROM lacking t
    CROSS JOIN LATERAL (SELECT id, fault FROM tributary.incoming_label WHERE label = t.label AND role = 'F' OFFSET 0) child
    WHERE NOT EXISTS (SELECT FROM tributary.incoming_held WHERE id = child.id OFFSET 0)
    UNION
    SELECT child.*
    FROM orphan o
    CROSS JOIN LATERAL (SELECT label FROM tributary.incoming_label WHERE id = o.id AND role = 'K' OFFSET 0) k
    CROSS JOIN LATERAL (SELECT id, fault FROM tributary.incoming_label WHERE label = k.label AND role = 'F' OFFSET 0) child
    WHERE NOT EXISTS (SELECT FROM tributary.incoming_held WHERE id = child.id OFFSET 0)
)
SELECT id, min(fault) AS fault FROM orphan GROUP BY id
