SELECT m.table_name, generation, fitted_at, change, model,
       (SELECT count(*) FROM tributary.link l WHERE (l.pipeline, l.table_name, l.grade) = (m.pipeline, m.table_name, 'linked')) AS linked,
       (SELECT count(*) FROM tributary.link l WHERE (l.pipeline, l.table_name, l.grade) = (m.pipeline, m.table_name, 'possible')) AS possible
FROM tributary.link_model m
WHERE pipeline = ?
ORDER BY 1
