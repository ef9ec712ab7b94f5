package dev.tributary.jobs.plan;

import static dev.tributary.operators.settings.YamlText.comment;

import com.google.common.collect.Lists;
import dev.tributary.operators.match.Suggestion;
import dev.tributary.operators.settings.YamlText;
import dev.tributary.state.rule.Rules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The merges of tables that a plan proposes. The rest of its block is written for the tables as these leave them. */
final class ProposedMerges {
    private static final String INDENT = "    ";

    private ProposedMerges() {}

    /** The rules with the merges that are no guesses. */
    static Rules pinned(Rules rules, List<Suggestion> suggestions) {
        Rules pinned = rules;
        for (Suggestion each : suggestions) {
            if (each.kind() == Suggestion.Kind.MERGE && !each.guess()) {
                pinned = pinned.pin(each.table(), each.source());
            }
        }
        return pinned;
    }

    /** The {@code from} of one table, from the suggestions for it. A guess repeats what the live line has. */
    static List<String> yaml(Collection<Suggestion> ofTable) {
        List<String> lines = new ArrayList<>();
        for (boolean guess : List.of(false, true)) {
            List<Suggestion> members = ofTable.stream()
                    .filter(each -> each.kind() == Suggestion.Kind.MERGE && each.guess() == guess)
                    .toList();
            if (!members.isEmpty()) {
                members.get(0)
                        .why()
                        .lines()
                        .forEach(why -> lines.add(INDENT + "# " + (guess ? "Guess: " : "") + comment(why)));
                if (guess) {
                    lines.add(
                            INDENT
                                    + "# If that is right, this replaces any other \"from\" of the table. Then run plan again.");
                }
                lines.add(INDENT + (guess ? "# " : "") + "from: "
                        + YamlText.list(Lists.transform(members, Suggestion::source)));
            }
        }
        return lines;
    }
}
