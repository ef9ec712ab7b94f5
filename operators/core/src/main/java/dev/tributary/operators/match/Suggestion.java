package dev.tributary.operators.match;

import dev.tributary.state.rule.Conversion;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Something that a person may want to state in the pipeline file. None takes effect unasked.
 *
 * @param table a warehouse table, as {@code column} is one of its columns
 * @param source the source column that it is about, as {@code from} takes it; empty if it is about them all
 * @param rule what to add to the column's rules; null if no rule would do, or the remedy lies elsewhere
 * @param guess whether the rule may change a meaning, so that a person must check it first
 */
public record Suggestion(
        Kind kind,
        String table,
        String column,
        String source,
        @Nullable Rule rule,
        String why,
        boolean guess) {
    /** How the reason ends for accepting a numbered category on the strength of twin tables alone. */
    public static final String UNPROVEN = "nothing shows that each digit stands for the same in every source";

    /** One that is no guess. */
    public Suggestion(Kind kind, String table, String column, String source, @Nullable Rule rule, String why) {
        this(kind, table, column, source, rule, why, false);
    }

    /** What was found. */
    public enum Kind {
        /** The source table, which {@code source} then names, may belong in this table. It has no column and no rule. */
        MERGE,
        /** The source column may belong in this one. */
        PIN,
        /** Some of its values seem to stand for no value. */
        MISSING,
        /** It has codes that other sources of the column lack. */
        CODES,
        /** It spells a value otherwise than most rows do. */
        SPELLING,
        /** The table's sources hold the same records, which this column identifies. */
        MATCH_ON,
        PERSONAL,
        /** A place, date or note that helps to identify someone. Most analyses need these, so no mask is proposed. */
        INDIRECT,
        SECRET
    }

    /** A column's {@code values}, {@code missing}, {@code scale} and {@code offset} for one source.
     *
     * @param source their key: the source, or the narrower {@link Scope} that leaves its other columns alone
     * @param members the source columns that the column has under other names. Its first {@code from} must list them
     *     too, since it then takes no others unasked.
     */
    public record Rule(
            String source,
            Map<String, String> values,
            List<String> missing,
            @Nullable Conversion conversion,
            List<String> members) {
        /** One that pins nothing. */
        public Rule(String source, Map<String, String> values, List<String> missing, @Nullable Conversion conversion) {
            this(source, values, missing, conversion, List.of());
        }

        public Rule {
            values = Collections.unmodifiableMap(new TreeMap<>(values));
            missing = List.copyOf(missing);
            members = List.copyOf(members);
        }
    }
}
