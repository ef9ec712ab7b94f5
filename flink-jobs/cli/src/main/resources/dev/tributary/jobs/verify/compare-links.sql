-- The source rows whose entity does not follow from the table's links and from the pairs that people have parted.
WITH member AS (
    SELECT _source COLLATE "C" AS source, _key COLLATE "C" AS key, _entity_key COLLATE "C" AS entity FROM %s r
), link AS (
    SELECT l.*, a.entity AS first_entity, b.entity AS second_entity
    FROM (
        SELECT first_source, first_key, second_source, second_key, grade FROM tributary.link WHERE pipeline = ? AND table_name = ?
        UNION ALL
        SELECT *, 'parted' FROM unnest(?::text[], ?::text[], ?::text[], ?::text[])
    ) l
    LEFT JOIN member a ON (a.source, a.key) = (l.first_source, l.first_key)
    LEFT JOIN member b ON (b.source, b.key) = (l.second_source, l.second_key)
), wrong AS (
    SELECT first_source AS source, first_key AS key
    FROM link
    WHERE (first_entity = second_entity) <> (grade = 'linked')
       OR (grade <> 'parted' AND (first_entity = second_entity) IS NULL AND NOT EXISTS (
           SELECT FROM tributary.quarantine q
           WHERE q.pipeline = ? AND (q.source, q.key) IN ((first_source, first_key), (second_source, second_key))))
    UNION
    -- It takes one link less than an entity has rows to hold it together.
    SELECT source, key
    FROM (SELECT *, count(*) OVER (PARTITION BY entity) AS rows FROM member) m
    LEFT JOIN (SELECT first_entity AS entity, count(*) AS links FROM link WHERE grade = 'linked' GROUP BY 1) l USING (entity)
    WHERE coalesce(links, 0) < rows - 1
)
INSERT INTO pg_temp.difference
SELECT ?, source, key, 'WRONG_ENTITY', '{}' FROM wrong
