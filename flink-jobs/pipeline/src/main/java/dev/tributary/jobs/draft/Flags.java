package dev.tributary.jobs.draft;

import static dev.tributary.jobs.draft.FlinkSql.identifier;
import static java.util.stream.Collectors.joining;

import dev.tributary.operators.ontology.Words;
import dev.tributary.state.value.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that mark a row as voided or as preferred, and the conditions that test them. */
final class Flags {
    private static final List<String> VOIDED =
            List.of("voided", "void", "deleted at", "soft deleted", "deleted flag", "date voided", "entered in error");
    private static final List<String> PREFERRED = List.of("preferred", "primary", "main", "default");
    private static final Set<String> VOID_STATUSES = Set.of("voided", "void", "deleted", "enteredinerror");
    private static final List<String> YES = List.of("y", "yes", "t", "true", "1");
    private static final List<String> NO = List.of("n", "no", "f", "false", "0", "");

    private Flags() {}

    /**
     * How a table marks its voided rows.
     *
     * @param codes the values that do so in a status, or none if the column has no other use
     */
    record Voiding(SampledColumn column, List<String> codes) {
        /** True for the rows that are not voided, among them those with NULL. */
        String live(String value) {
            if (!codes.isEmpty()) {
                return "coalesce(" + value + ", '') not in (" + literals(codes) + ")";
            }
            return column.kind().isTemporal() ? value + " is null" : "(" + isSet(column, value) + ") is not true";
        }

        boolean marks(int row) {
            String value = column.values().get(row);
            return value != null
                    && (codes.isEmpty() ? column.kind().isTemporal() || isYes(value) : codes.contains(value));
        }

        /** {@link #live(String)} in a query of that table alone. */
        String live() {
            return live(identifier(column.name()));
        }
    }

    /** By a flag, or else by the time of voiding, or else by a status. */
    static Optional<Voiding> voiding(SampledTable table) {
        List<SampledColumn> named =
                table.columns().stream().filter(column -> column.means(VOIDED)).toList();
        Stream<Voiding> statuses = table.columns().stream()
                .filter(column -> column.kind() == Kind.TEXT && column.endsWith(Set.of("status")))
                .map(column -> new Voiding(
                        column,
                        column.distinct().stream()
                                .filter(value -> VOID_STATUSES.contains(Words.letters(value)))
                                .toList()))
                .filter(status -> !status.codes().isEmpty());
        // A time that every row has is no mark, but a placeholder or the time of something else.
        return Stream.concat(
                        named.stream().filter(Flags::isFlag),
                        named.stream()
                                .filter(column -> column.kind().isTemporal()
                                        && column.present().size()
                                                < column.values().size()))
                .map(column -> new Voiding(column, List.of()))
                .findFirst()
                .or(statuses::findFirst);
    }

    /** Leaves the voided rows out of a draft, and the flag, which then says nothing. */
    static void leaveOutVoided(Draft draft) {
        voiding(draft.table()).ifPresent(voiding -> {
            String name = voiding.column().name();
            draft.where(voiding.live(Draft.at(Draft.OWN, voiding.column())));
            draft.because("Leaves out the rows that " + name + " marks as voided.");
            if (voiding.codes().isEmpty() && !draft.key().contains(name)) {
                draft.remove(name);
            }
        });
    }

    /** The flag that marks about one row for each value of the link. A loan's {@code default} has such a name, but does not. */
    static Optional<SampledColumn> preferred(Link toParent) {
        return toParent.table().columns().stream()
                .filter(column -> column.means(PREFERRED) && isFlag(column) && marksOneOfEach(column, toParent))
                .findFirst();
    }

    private static boolean marksOneOfEach(SampledColumn flag, Link toParent) {
        Optional<Voiding> voiding = voiding(toParent.table());
        Set<@Nullable String> parents = new HashSet<>();
        List<@Nullable String> marked = new ArrayList<>();
        for (int row = 0; row < flag.values().size(); row++) {
            if (voiding.isEmpty() || !voiding.get().marks(row)) {
                String parent = toParent.column().values().get(row);
                parents.add(parent);
                if (isYes(flag.values().get(row))) {
                    marked.add(parent);
                }
            }
        }
        return new HashSet<>(marked).size() >= SampledColumn.MOSTLY * Math.max(marked.size(), parents.size());
    }

    private static boolean isYes(@Nullable String value) {
        return value != null && YES.contains(value.toLowerCase(Locale.ROOT));
    }

    /** True where the flag, which {@code value} names, says yes. */
    static String isSet(SampledColumn flag, String value) {
        return switch (flag.kind()) {
            case BOOLEAN -> value;
            case INTEGER -> value + " <> 0";
            default -> "lower(" + value + ") in (" + literals(YES) + ")";
        };
    }

    private static boolean isFlag(SampledColumn column) {
        return Set.of(Kind.BOOLEAN, Kind.INTEGER, Kind.TEXT).contains(column.kind())
                && column.distinct().stream()
                        .map(value -> value.toLowerCase(Locale.ROOT))
                        .allMatch(value -> YES.contains(value) || NO.contains(value));
    }

    private static String literals(List<String> values) {
        return values.stream().map(FlinkSql::literal).collect(joining(", "));
    }
}
