package dev.tributary.jobs.plan;

import dev.tributary.jobs.decision.ModelFeed;
import dev.tributary.operators.settings.YamlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The entry under "tables" that {@code plan} proposes for a table of the model.
 *
 * @param from the source tables that would fill it
 * @param unnamed those of them whose names do not say so
 */
public record DraftedEntry(
        String table, List<String> from, List<String> unnamed, List<Column> columns, List<Reference> references) {
    /**
     * The rule of one of its columns.
     *
     * @param from source columns, as {@code source.table.column}
     * @param guess whether it rests on a likeness of names, and not on keys
     */
    public record Column(String name, boolean generate, List<String> from, boolean guess, List<String> why) {}

    /**
     * A foreign key whose values, in some sources, are another source's keys. It is always a guess.
     *
     * @param sources by such a source, the other
     */
    public record Reference(String column, String table, Map<String, String> sources) {}

    /** It leaves the guesses out. The matcher proposes those columns once the tables are in their place. */
    Proposal proposal() {
        List<Column> sure = columns.stream().filter(column -> !column.guess()).toList();
        ModelFeed feed = new ModelFeed(
                table,
                from,
                sure.stream()
                        .filter(Column::generate)
                        .map(Column::name)
                        .findFirst()
                        .orElse(null),
                sure.stream()
                        .filter(column -> !column.from().isEmpty())
                        .collect(Collectors.toMap(Column::name, Column::from)));
        return Proposal.of(
                feed,
                unnamed.isEmpty()
                        ? "Their names mean the same"
                        : "The columns of " + String.join(", ", unnamed) + " fit, but the name is another",
                false);
    }

    List<String> yaml() {
        List<String> lines = new ArrayList<>(List.of("  " + YamlText.scalar(table) + ":"));
        if (!unnamed.isEmpty()) {
            lines.add("    # Check " + YamlText.comment(String.join(", ", unnamed))
                    + ": the columns fit, but the name is another.");
        }
        lines.add("    from: " + YamlText.list(from));
        if (!references.isEmpty()) {
            lines.add(
                    "    # Guess: these sources have no rows to refer to, and their views read another source that has.");
            lines.add("    # references:");
        }
        for (Reference reference : references) {
            lines.add("    #   " + YamlText.scalar(reference.column()) + ": {table: "
                    + YamlText.scalar(reference.table()) + ", source: "
                    + YamlText.mapping(reference.sources(), YamlText::scalar) + "}");
        }
        if (!columns.isEmpty()) {
            lines.add("    columns:");
        }
        for (Column column : columns) {
            column.why()
                    .forEach(why -> lines.add("      # " + (column.guess() ? "Guess: " : "") + YamlText.comment(why)));
            List<String> keys = new ArrayList<>(column.generate() ? List.of("generate: true") : List.of());
            if (!column.from().isEmpty()) {
                keys.add("from: " + YamlText.list(column.from()));
            }
            lines.add("      " + (column.guess() ? "# " : "") + YamlText.scalar(column.name()) + ": {"
                    + String.join(", ", keys) + "}");
        }
        return lines;
    }
}
