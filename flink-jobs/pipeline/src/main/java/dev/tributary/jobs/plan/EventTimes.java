package dev.tributary.jobs.plan;

import static java.util.stream.Collectors.joining;

import dev.tributary.operators.settings.YamlText;
import dev.tributary.operators.warehouse.postgres.star.Origins;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.mapping.TargetColumn;
import dev.tributary.state.mapping.TargetTable;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the column that says when a table's events happened, and the source tables that have nothing for it. */
final class EventTimes {
    /** Times that say when a row was written, or describe a thing rather than an event. */
    private static final Pattern NO_EVENT = Pattern.compile("updat|modif|chang|delet|birth|dob|death");

    private final TargetTable table;
    private final Origins origins;
    private final List<TableProfile> profiles;

    EventTimes(Catalog catalog, TargetTable table, List<TableProfile> profiles) {
        this.table = table;
        this.origins = Origins.of(catalog, table.name());
        this.profiles = profiles;
    }

    /** The likeliest column. Among equals, one that every source table fills comes first. */
    Optional<String> best() {
        return candidates()
                .min(Comparator.comparing((String name) -> name.contains("creat"))
                        .thenComparing(name -> !lacking(name).isEmpty()));
    }

    private Stream<String> candidates() {
        return table.columns().stream()
                .filter(column -> column.type().kind().isTemporal()
                        && !NO_EVENT.matcher(column.name()).find())
                .map(TargetColumn::name);
    }

    /** The source tables whose rows would have no date. One that is known to be empty is left out. */
    List<TableId> lacking(String time) {
        return origins.tables().stream()
                .filter(source -> !origins.fills(source, time) && !isEmpty(source))
                .toList();
    }

    private boolean isEmpty(TableId source) {
        List<TableProfile> own = profiles.stream()
                .filter(profile -> profile.schema().table().equals(source))
                .toList();
        return !own.isEmpty() && own.stream().allMatch(profile -> profile.rows() == 0);
    }

    /** Sentences that say whose facts have no date and what would settle it; none if all have one. */
    List<String> gap(String time) {
        List<TableId> lacking = lacking(time);
        if (lacking.isEmpty()) {
            return List.of();
        }
        List<String> sentences = new ArrayList<>(List.of("The rows of "
                + lacking.stream().map(TableId::toString).collect(joining(", ")) + " have nothing for " + table.name()
                + "." + time + ", so with it as \"time\" they have no date, and a report by date leaves them out."));
        List<String> pins = lacking.stream()
                .flatMap(source -> candidates()
                        .flatMap(other -> path(source, other).stream())
                        .min(Comparator.comparing(path -> path.contains("creat")))
                        .stream())
                .toList();
        if (!pins.isEmpty()) {
            // A column with "from" takes no source column of another name unasked.
            Stream<String> members = origins.tables().stream()
                    .flatMap(source -> path(source, time).stream())
                    .filter(path -> !path.endsWith("." + time));
            sentences.add("Guess: if it is the same time, add under \"columns\": " + YamlText.scalar(time) + ": {from: "
                    + Stream.concat(members, pins.stream())
                            .map(YamlText::scalar)
                            .collect(joining(", ", "[", "]"))
                    + "}");
        }
        if (lacking.stream().anyMatch(source -> differsInZone(source, time))) {
            sentences.add("Times with and without a zone share a column only if the source of the zoneless ones has"
                    + " \"timezone\". Set that first: it may be enough.");
        }
        if (pins.size() < lacking.size()) {
            sentences.add("For a source table with no date or timestamp, pin a column of text that holds one, or derive"
                    + " a time that all rows have.");
        }
        return sentences;
    }

    private boolean differsInZone(TableId source, String time) {
        return table.columns().stream()
                .filter(column -> column.name().equals(time)
                        || (candidates().anyMatch(column.name()::equals)
                                && path(source, column.name()).isPresent()))
                .map(column -> column.type().kind())
                .toList()
                .containsAll(List.of(Kind.TIMESTAMP, Kind.TIMESTAMPTZ));
    }

    private Optional<String> path(TableId source, String column) {
        return origins.sourceColumn(source, column).map(name -> source + "." + name);
    }
}
