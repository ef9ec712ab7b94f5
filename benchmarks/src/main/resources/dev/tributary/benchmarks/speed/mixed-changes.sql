-- As many changes as the table has rows, in transactions of 60 updates, 15 deletes and 25 inserts. Every sixth row may be
-- deleted and the others may be updated, so each statement finds its rows. A large prime scatters them.
DO $$
DECLARE
    sixths constant bigint := ${rows} / 6;
    added bigint := ${rows};
BEGIN
    SET synchronous_commit = off;
    FOR t IN 0 .. ${rows} / 100 - 1 LOOP
        UPDATE encounter SET paid = paid + 1, status = 'billed', ended_at = ended_at + interval '1 min'
        WHERE id = ANY (ARRAY(
            SELECT n * 1000003 % sixths * 6 + 1 + abs(hashint8(n) % 5) FROM generate_series(t * 60::bigint, t * 60 + 59) n));
        DELETE FROM encounter
        WHERE id = ANY (ARRAY(SELECT n * 1000003 % sixths * 6 + 6 FROM generate_series(t * 15::bigint, t * 15 + 14) n));
        ${insert};
        added := added + 25;
        COMMIT;
    END LOOP;
END
$$
