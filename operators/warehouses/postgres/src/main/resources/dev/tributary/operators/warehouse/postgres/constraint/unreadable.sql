WITH unreadable AS (
    UPDATE ${changes} SET operation = 'REMOVE'
    WHERE table_name = ${table} AND operation = 'PUT' AND NOT tributary.readable(cells, ${casts})
    RETURNING *
)
INSERT INTO tributary.quarantine (pipeline, source, key, file, raw, reason, batch)
SELECT ${pipeline}, source, key, file, ${raw}, ${reason}, ${batch} FROM unreadable r WHERE ${reported}
