package dev.tributary.jobs.plan;

import dev.tributary.jobs.decision.Decisions;
import dev.tributary.jobs.decision.RowLink;
import dev.tributary.jobs.decision.Ruling;
import dev.tributary.operators.match.Published;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.row.RowId;
import dev.tributary.state.rule.SeenRow;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A decision on rows of which some are gone, or have become others. */
public record Lapse(Ruling ruling, List<RowId> gone, List<RowId> replaced) {

    /** @param destination null if there is no warehouse yet */
    public static List<Lapse> all(Decisions decisions, @Nullable Destination destination) throws SQLException {
        List<Ruling> onRows = decisions.onRows();
        Published published = destination == null || onRows.isEmpty()
                ? null
                : Planner.published(destination).orElse(null);
        if (destination == null || published == null) {
            return List.of();
        }
        List<Lapse> lapses = new ArrayList<>();
        for (LinkedRows table : LinkedRows.all(destination, published.decided().catalog())) {
            List<Ruling> own = onRows.stream()
                    .filter(ruling ->
                            ruling.subject().table().equals(table.plan().table()))
                    .toList();
            if (!own.isEmpty()) {
                Map<RowId, LinkedRows.Row> rows = table.byId(
                        own.stream().flatMap(each -> each.rows().ids().stream()).toList());
                own.stream()
                        .map(ruling -> of(ruling, table, rows))
                        .filter(lapse ->
                                !lapse.gone().isEmpty() || !lapse.replaced().isEmpty())
                        .forEach(lapses::add);
            }
        }
        return lapses;
    }

    /** The ids of the accepted links that no longer hold because a row has become another. They can be decided anew. */
    public static Set<String> reopened(Decisions decisions, @Nullable Destination destination) throws SQLException {
        Set<String> ids = new HashSet<>();
        for (Lapse lapse : all(decisions, destination)) {
            if (lapse.ruling().accepted() && lapse.gone().isEmpty()) {
                ids.add(lapse.ruling().id());
            }
        }
        return ids;
    }

    private static Lapse of(Ruling ruling, LinkedRows table, Map<RowId, LinkedRows.Row> rows) {
        Lapse lapse = new Lapse(ruling, new ArrayList<>(), new ArrayList<>());
        for (SeenRow seen : ruling.rows().rows()) {
            LinkedRows.Row row = rows.get(seen.id());
            if (row == null) {
                lapse.gone().add(seen.id());
            } else if (seen.isUnlike(table.marks(row))) {
                lapse.replaced().add(seen.id());
            }
        }
        return lapse;
    }

    /** What has happened, and what follows from it. */
    public String describe() {
        List<String> sentences = new ArrayList<>();
        gone.forEach(row -> sentences.add("Row " + RowLink.text(row) + " is gone."));
        replaced.forEach(row -> sentences.add("Row " + RowLink.text(row) + " has become another in most columns."));
        sentences.add(
                ruling.accepted()
                        ? "The decision links nothing now."
                        : "The rest stay apart, and a row that may have taken its place is asked about.");
        return String.join(" ", sentences);
    }
}
