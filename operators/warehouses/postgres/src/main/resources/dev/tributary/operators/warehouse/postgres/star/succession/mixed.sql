-- Gives each holder's versions its new name. The versions that may show someone else's values are set apart, but for the
-- open one, which takes their time and is then corrected. A link that is undone never was, so the history that it ended goes on.
-- The result is the holders that had such versions.
WITH versions AS (
    SELECT *, mixed AND NOT open AS parted,
           first_value(_valid_from) OVER w AS first_from, first_value(_gap) OVER w AS first_gap, first_value(_sk) OVER w AS first_sk
    FROM (
        SELECT f.holder, f.source, f.to_source, f.to_key, h.*, coalesce(h._valid_from >= f.mixed_from, false) AS mixed,
               row_number() OVER (PARTITION BY f.holder ORDER BY h._valid_from DESC) = 1 AND f.wins
                   AND (h._valid_to IS NULL OR (${linked} AND f.merged <> 0 AND f.alive)) AS open
        FROM ${fates} f
        CROSS JOIN LATERAL (SELECT _sk, _valid_from, _valid_to, _gap FROM ${history} WHERE _source = f.source AND _key = f.key OFFSET 0) h
        WHERE f.renamed OR f.mixed_from IS NOT NULL
    ) v
    WINDOW w AS (PARTITION BY holder, mixed ORDER BY _valid_from)
), carried AS (
    UPDATE ${history} h
    SET _source = CASE WHEN v.parted THEN v.source ELSE v.to_source END,
        _key = CASE WHEN v.parted THEN 'parted ' || v.first_sk ELSE v.to_key END,
        _valid_from = CASE WHEN v.mixed AND v.open THEN v.first_from ELSE v._valid_from END,
        _gap = CASE WHEN v.mixed AND v.open THEN v.first_gap WHEN v.parted AND v._sk = v.first_sk THEN NULL ELSE v._gap END,
        _valid_to = CASE WHEN v.open THEN NULL
                         WHEN v.parted THEN coalesce(v._valid_to, greatest(now(), v._valid_from + interval '1 microsecond'))
                         ELSE v._valid_to END
    FROM versions v
    WHERE h._sk = v._sk
)
SELECT holder, bool_or(open) AS amended FROM versions WHERE mixed GROUP BY 1
