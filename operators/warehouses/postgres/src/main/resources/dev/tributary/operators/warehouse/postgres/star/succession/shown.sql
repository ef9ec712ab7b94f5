-- For each member, the start of the first version that the transaction has made or changed, or else of any next one.
SELECT t._source, t._key,
       coalesce(min(t._valid_from) FILTER (WHERE was.print IS DISTINCT FROM ROW(0${columns})::text),
                max(t._valid_from) + interval '1 microsecond')
FROM ${now} t
LEFT JOIN (SELECT t._sk, ROW(0${columns})::text AS print FROM ${before} t) was USING (_sk)
GROUP BY 1, 2
