SELECT table_name, first_source, first_key, second_source, second_key, score, why
FROM tributary.link
WHERE pipeline = ? AND grade = 'possible'
ORDER BY score DESC, first_source, first_key, second_source, second_key
