package dev.tributary.jobs.decision;

import dev.tributary.state.rule.Separation;
import java.util.List;
import java.util.stream.Stream;

/**
 * Source tables that may belong in a warehouse table.
 *
 * @param members the source tables that are there already, its first source first
 */
public record TableMerge(String table, List<String> sources, List<String> members) implements Subject {

    static final String TYPE = "table";

    public TableMerge {
        sources = List.copyOf(sources);
        members = List.copyOf(members);
    }

    static TableMerge read(String table, EntryKeys keys) {
        keys.section().required("sources");
        keys.section().required("members");
        return new TableMerge(table, keys.sources("sources"), keys.sources("members"));
    }

    /** What rejecting it keeps apart. */
    public Separation separation() {
        return new Separation(
                sources.stream().findFirst().orElse(""),
                members.stream().findFirst().orElse(""));
    }

    @Override
    public Kind kind() {
        return Kind.TABLE;
    }

    @Override
    public String title() {
        return "Merge " + String.join(" and ", sources) + " into table " + table;
    }

    @Override
    public List<String> identity() {
        return Stream.concat(
                        Stream.of(TYPE),
                        Stream.of(separation().source(), separation().other()).sorted())
                .toList();
    }

    @Override
    public EntryText entry() {
        return new EntryText().texts("sources", sources).texts("members", members);
    }
}
