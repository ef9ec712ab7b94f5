INSERT INTO tributary.link_model (pipeline, table_name, generation, change, model)
VALUES (?, ?, ?, ?, ?::json)
ON CONFLICT (pipeline, table_name) DO UPDATE
SET (generation, change, model, fitted_at) = (excluded.generation, excluded.change, excluded.model, now())
