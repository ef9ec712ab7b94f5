-- A holder is a set of numbers: those of an entity, or those that were merged into it. source and key are what its
-- history goes by, own_key is the _key that it had last, and host_source and host_key are the entity.
SELECT row_number() OVER () AS holder, *
FROM (
    SELECT e.source, e.key, e.key AS own_key, 0::bigint AS merged, e.source AS host_source, e.key AS host_key, n.identity, n.number, n.sk, n.first_sk
    FROM ${entities} e
    CROSS JOIN LATERAL ${numbers} n
    WHERE n.number IS NOT NULL OR n.sk IS NOT NULL
    UNION ALL
    SELECT e.source, e.key, e.own_key, e.id, host.source, host.key, NULL, e.number, e.sk, coalesce(n.first_sk, e.sk)
    FROM ${entities} host
    CROSS JOIN LATERAL (
        SELECT id, source, ('merged ' || id) COLLATE "C" AS key, key AS own_key, number, sk FROM tributary.merged
        WHERE into_key = host.key AND into_source = host.source AND (pipeline, table_name) = (${id}) OFFSET 0
    ) e
    CROSS JOIN LATERAL ${numbers} n
) holders
