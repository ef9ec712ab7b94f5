-- Whether the writer knew the row to be new to its table. It only chooses the faster statement to try first.
ALTER TABLE tributary.delta ADD COLUMN fresh boolean NOT NULL DEFAULT false;

-- A delta is read once, so compressing it would cost more than it saves. It stays in its page as long as it fits.
ALTER TABLE tributary.delta ALTER COLUMN cells SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160)
