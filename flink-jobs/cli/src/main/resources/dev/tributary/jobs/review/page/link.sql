SELECT score, shares, why
FROM tributary.link
WHERE (pipeline, table_name, first_source, first_key, second_source, second_key) = (?, ?, ?, ?, ?, ?)
