DO $$
BEGIN
    -- Checked first, because ALTER TABLE would lock the table at every start.
    IF NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = 'tributary.delta'::regclass AND attname = 'fresh') THEN
        -- Whether the writer knew the row to be new to its table. It only chooses the faster statement to try first.
        ALTER TABLE tributary.delta ADD COLUMN fresh boolean NOT NULL DEFAULT false;
        -- A delta is read once, so compressing it would cost more than it saves. It stays in its page as long as it fits.
        ALTER TABLE tributary.delta ALTER COLUMN cells SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);
    END IF;
    IF NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = 'tributary.tally'::regclass AND attname = 'remarks') THEN
        -- How many of a bucket's rows have a zero date, or a code that a value map lacks: an array of Counts.Remarked.
        ALTER TABLE tributary.tally ADD COLUMN remarks jsonb NOT NULL DEFAULT '[]';
    END IF;
    IF to_regclass('tributary.former_entity') IS NULL THEN
        -- Until a moment, a reference's value led to another entity than it does now. source and key are as in alias.
        CREATE TABLE tributary.former_entity (
            pipeline       text NOT NULL,
            table_name     text NOT NULL,
            source         text COLLATE "C" NOT NULL,
            key            text COLLATE "C" NOT NULL,
            until          timestamptz NOT NULL,
            _entity_source text COLLATE "C" NOT NULL,
            _entity_key    text COLLATE "C" NOT NULL,
            PRIMARY KEY (pipeline, table_name, source, key, until)
        );
    END IF;
    IF NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = 'tributary.pulse'::regclass AND attname = 'withheld') THEN
        -- How many of the source's changes are in the delta table, waiting for it to reach a commit.
        ALTER TABLE tributary.pulse ADD COLUMN withheld bigint NOT NULL DEFAULT 0;
    END IF;
    IF to_regclass('tributary.activity') IS NULL THEN
        -- What the job does or meets, for status. There is at most one row of each kind.
        CREATE TABLE tributary.activity (
            pipeline text NOT NULL,
            kind     text NOT NULL,
            detail   text,
            first_at timestamptz NOT NULL DEFAULT now(),
            last_at  timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (pipeline, kind)
        );
        -- What the source waits for while it is held back.
        ALTER TABLE tributary.pulse ADD COLUMN held_for text;
    END IF;
    IF to_regclass('tributary.link_model') IS NULL THEN
        -- The model that a linked table's entities follow, and how it differs from the one before.
        CREATE TABLE tributary.link_model (
            pipeline   text NOT NULL,
            table_name text NOT NULL,
            generation integer NOT NULL,
            fitted_at  timestamptz NOT NULL DEFAULT now(),
            change     text NOT NULL,
            model      json NOT NULL,
            PRIMARY KEY (pipeline, table_name)
        );
    END IF;
    IF to_regclass('tributary.link') IS NULL THEN
        -- Pairs of source rows that are linked, or possibly the same. weight is in bits, and shares splits it by column.
        CREATE TABLE tributary.link (
            pipeline      text NOT NULL,
            table_name    text NOT NULL,
            first_source  text COLLATE "C" NOT NULL,
            first_key     text COLLATE "C" NOT NULL,
            second_source text COLLATE "C" NOT NULL,
            second_key    text COLLATE "C" NOT NULL,
            grade         text NOT NULL,
            score         float8 NOT NULL,
            weight        float8 NOT NULL,
            shares        jsonb NOT NULL,
            why           text NOT NULL,
            PRIMARY KEY (first_key, second_key, first_source, second_source, table_name, pipeline)
        );
        CREATE INDEX ON tributary.link (pipeline, table_name) WHERE grade = 'possible';
    END IF;
    IF to_regclass('tributary.incoming') IS NULL THEN
        -- Every row that the job has sent for a table of the model, with its sources' values in place of generated numbers.
        CREATE TABLE tributary.incoming (
            id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            pipeline   text COLLATE "C" NOT NULL,
            table_name text COLLATE "C" NOT NULL,
            source     text COLLATE "C" NOT NULL,
            key        text COLLATE "C" NOT NULL,
            file       text,
            cells      text[] NOT NULL,
            UNIQUE (pipeline, table_name, source, key)
        );
        -- Hashes by which those rows find each other. A row has a key (K) that others need (F), and a name (N) for its
        -- generated number that others seek (S). fault is the check that the label is for.
        CREATE TABLE tributary.incoming_label (
            id       bigint NOT NULL,
            number   bigint,
            fault    integer NOT NULL,
            role     "char" NOT NULL,
            label    bytea NOT NULL,
            pipeline text NOT NULL,
            PRIMARY KEY (id, role, fault, label)
        );
        CREATE INDEX ON tributary.incoming_label (label, role);
        -- Those that a check keeps out of their table. An orphan is faultless itself, and lacks a parent.
        CREATE TABLE tributary.incoming_held (
            id       bigint PRIMARY KEY,
            fault    integer NOT NULL,
            orphan   boolean NOT NULL,
            pipeline text NOT NULL
        );
        -- The numbers that have been generated, by a hash of what they stand for. None is ever removed.
        CREATE TABLE tributary.generated (
            pipeline   text COLLATE "C" NOT NULL,
            table_name text COLLATE "C" NOT NULL,
            identity   bytea NOT NULL,
            number     bigint NOT NULL,
            PRIMARY KEY (pipeline, table_name, identity)
        );
        CREATE TABLE tributary.last_generated (
            pipeline   text NOT NULL,
            table_name text NOT NULL,
            number     bigint NOT NULL,
            PRIMARY KEY (pipeline, table_name)
        );
        CREATE FUNCTION tributary.label(parts text[]) RETURNS bytea LANGUAGE sql STABLE
            RETURN substr(sha256(convert_to(parts::text, 'UTF8')), 1, 16);
    END IF;
END
$$
