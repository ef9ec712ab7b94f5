package dev.tributary.operators.match;

import dev.tributary.operators.mask.MaskKey;
import dev.tributary.operators.ontology.BuiltIn;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.profile.Profiler;
import dev.tributary.operators.profile.SketchRedactor;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.mapping.ColumnSketch;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.value.Kind;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Makes the profiles that may be stored: in clear they hold only values that many rows share, and none of a column that
 * names or dates a person. Every decision is made on such a profile, so that it can be made again from the stored one.
 * Which secret it is changes no decision, as long as the profiles that are compared have the same.
 */
public record Redactor(MaskKey key) implements Serializable {
    private static final Ontology ONTOLOGY =
            new Ontology(BuiltIn.concepts(new Rules(List.of(), List.of(), List.of())), List.of());

    /** A repeated id of this form is mostly a code, such as a status, and is too short to be known outside its table. */
    private static final Pattern CODE = Pattern.compile("\\D*|\\d{1,5}");

    public TableProfile profile(Change.Schema announced) {
        return redact(Profiler.profile(announced));
    }

    /** A profile that is redacted already stays as it is. Those of format 1 are not. */
    public TableProfile redact(TableProfile profile) {
        if (profile.redacted()) {
            return profile;
        }
        SketchRedactor sketches = new SketchRedactor(key.fingerprinter());
        List<ColumnSketch> redacted = ProfiledColumn.of(profile, ONTOLOGY).stream()
                .map(column -> sketches.redact(
                        column.sketch(),
                        column.kind(),
                        identifying(column),
                        SensitiveColumns.format(column).orElse(null)))
                .toList();
        return new TableProfile(
                profile.schema(), profile.rows(), redacted, profile.references(), profile.referredColumns());
    }

    /** A patient's name or number is in every one of her visits, so that it repeats is no sign that many share it. */
    private static Predicate<String> identifying(ProfiledColumn column) {
        if (column.kind().isTemporal()
                || column.profile().schema().masked().hides(column.source().name())
                || column.means("patient id")
                || SensitiveColumns.of(column).isPresent()) {
            return value -> true;
        }
        if (column.source().role() != SourceColumn.Role.VALUE || column.namedId() || column.namedNumber()) {
            return value -> !CODE.matcher(value).matches() || SensitiveColumns.identifies(value);
        }
        return value ->
                !column.kind().isNumeric() && column.kind() != Kind.BOOLEAN && SensitiveColumns.identifies(value);
    }
}
