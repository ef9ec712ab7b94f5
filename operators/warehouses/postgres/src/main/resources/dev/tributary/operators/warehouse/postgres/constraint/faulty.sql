SELECT id, fault FROM ${translated} WHERE fault IS NOT NULL
UNION ALL
SELECT e.id, clash.fault
FROM (
    -- Any other row had its keys to itself, and none of them has come to another.
    SELECT id FROM (SELECT id, count(*) OVER (PARTITION BY label) AS bearers FROM ${bearers}) b WHERE bearers > 1
    UNION SELECT id FROM ${freed}
) e
CROSS JOIN LATERAL (
    SELECT fault FROM tributary.incoming_label own
    WHERE id = e.id AND role = 'K'
      AND EXISTS (SELECT FROM tributary.incoming_label WHERE label = own.label AND role = 'K' AND id <> own.id OFFSET 0)
    ORDER BY fault LIMIT 1
) clash
