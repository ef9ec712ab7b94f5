package dev.tributary.jobs.decision;

import dev.tributary.operators.mask.Mask;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A source column that seems to hold a personal identifier or a secret. */
public record ColumnMask(String table, String source, Mask.Action action) implements Subject {

    static final String TYPE = "mask";

    static ColumnMask read(String table, EntryKeys keys) {
        boolean excluded = keys.section()
                .required("mask")
                .flatMap(value -> value.oneOf(List.of("hash", "exclude")))
                .equals(Optional.of("exclude"));
        return new ColumnMask(table, keys.source("source"), excluded ? Mask.Action.EXCLUDE : Mask.Action.HASH);
    }

    String word() {
        return action.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Kind kind() {
        return Kind.MASK;
    }

    @Override
    public String title() {
        return action == Mask.Action.EXCLUDE
                ? "Keep " + source + " out of the warehouse"
                : "Replace each value of " + source + " by a hash, which cannot be read back";
    }

    @Override
    public List<String> identity() {
        return List.of(TYPE, source);
    }

    @Override
    public EntryText entry() {
        return new EntryText().text("source", source).text("mask", word());
    }
}
