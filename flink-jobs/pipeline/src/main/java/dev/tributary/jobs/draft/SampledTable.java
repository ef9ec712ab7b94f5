package dev.tributary.jobs.draft;

import static dev.tributary.jobs.draft.FlinkSql.identifier;

import dev.tributary.operators.match.Naming;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Words;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Concept;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.value.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A source table with its sample, under the names by which a view reads it. Two are equal only if they are the same object. */
final class SampledTable {
    /** Words in a table's name that do not say what its rows are. */
    private static final Set<String> FILLERS = Set.of("data", "form", "tbl", "table", "info", "master", "dim", "list");

    /** The concepts of the people whom a system's records are about, as opposed to its staff. */
    private static final Set<String> SUBJECTS = Set.of("patient", "person", "customer");

    private final TableProfile profile;
    private final String name;
    private final List<SampledColumn> columns = new ArrayList<>();
    private final List<String> noun;
    private final @Nullable Concept concept;

    SampledTable(Change.Schema sample, TableProfile profile, Ontology ontology) {
        this.profile = profile;
        name = Naming.snakeCase(id().name());
        noun = Words.of(id().name().substring(id().name().lastIndexOf('.') + 1)).stream()
                .map(Words::singular)
                .filter(word -> !FILLERS.contains(word))
                .toList();
        concept = ontology.listed(noun);
        List<List<@Nullable String>> rows =
                sample.sample().stream().map(Cells::values).toList();
        for (SourceColumn column : sample.schema().columns()) {
            List<@Nullable String> values = new ArrayList<>();
            rows.forEach(row -> values.add(row.get(columns.size())));
            columns.add(new SampledColumn(
                    Naming.snakeCase(column.label()),
                    column.label(),
                    column.type().kind(),
                    ontology.listed(Words.of(column.name())),
                    values));
        }
    }

    TableId id() {
        return profile.schema().table();
    }

    TableProfile profile() {
        return profile;
    }

    String name() {
        return name;
    }

    /** What one of its rows is: {@code patient} for {@code patient_data}. */
    List<String> noun() {
        return noun;
    }

    boolean isSubject() {
        return concept != null && SUBJECTS.contains(concept.name());
    }

    boolean holdsPeople() {
        return isSubject() || (concept != null && concept.broader().contains("person"));
    }

    /** Whether the sample has all its rows. */
    boolean isWhole() {
        return columns.stream().allMatch(column -> column.values().size() < Change.Schema.SAMPLE_ROWS);
    }

    boolean hasDistinctNames() {
        return columns.stream().map(SampledColumn::name).distinct().count() == columns.size();
    }

    List<SampledColumn> columns() {
        return columns;
    }

    /** The column that its source calls so. */
    Optional<SampledColumn> column(String nameInSource) {
        int index = profile.schema().columnNames().indexOf(nameInSource);
        return index < 0 ? Optional.empty() : Optional.of(columns.get(index));
    }

    /** The key that its source declares, if any. */
    List<SampledColumn> key() {
        return IntStream.range(0, columns.size())
                .filter(i -> profile.schema().columns().get(i).role() == SourceColumn.Role.KEY)
                .mapToObj(columns::get)
                .toList();
    }

    /** Its name in a view of that source. */
    String sqlIn(String source) {
        return (source.equals(id().source()) ? "" : identifier(Naming.snakeCase(id().source())) + ".") + identifier(name);
    }
}
