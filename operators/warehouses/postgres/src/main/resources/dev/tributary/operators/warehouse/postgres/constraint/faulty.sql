SELECT id, fault FROM ${translated} WHERE fault IS NOT NULL
UNION ALL
SELECT e.id, clash.fault
FROM ${examined} e
CROSS JOIN LATERAL (
    SELECT fault FROM tributary.incoming_label own
    WHERE id = e.id AND role = 'K'
      AND EXISTS (SELECT FROM tributary.incoming_label WHERE label = own.label AND role = 'K' AND id <> own.id OFFSET 0)
    ORDER BY fault LIMIT 1
) clash
