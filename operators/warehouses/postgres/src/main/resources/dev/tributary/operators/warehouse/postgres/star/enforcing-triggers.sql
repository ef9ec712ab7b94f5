-- Statements that disable the triggers of some foreign keys that lead into a schema.
SELECT format('ALTER TABLE ONLY %s DISABLE TRIGGER %I', t.tgrelid::regclass, t.tgname)
FROM pg_constraint k
JOIN pg_trigger t ON t.tgconstraint = k.oid AND t.tgenabled <> 'D'
JOIN pg_class target ON target.oid = k.confrelid
JOIN pg_namespace home ON home.oid = target.relnamespace
WHERE k.conname = ANY (?::name[]) AND home.nspname = ?
