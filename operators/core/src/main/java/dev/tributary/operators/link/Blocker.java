package dev.tributary.operators.link;

import dev.tributary.state.link.BlockRule;
import dev.tributary.state.link.LinkField;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a row the keys of its blocks. */
final class Blocker {
    /** Stands for the key or the term of a row that lacks the value. */
    static final long NONE = 0;

    private static final int START = 3;

    private final List<LinkField> fields;
    private final List<BlockRule.Term> terms;

    /** For each rule, the positions of its terms. */
    private final int[][] rules;

    Blocker(List<LinkField> fields, List<BlockRule> rules) {
        this.fields = fields;
        terms = rules.stream().flatMap(rule -> rule.terms().stream()).distinct().toList();
        this.rules = rules.stream()
                .map(rule -> rule.terms().stream().mapToInt(terms::indexOf).toArray())
                .toArray(int[][]::new);
    }

    /** Distinct, and in ascending order. */
    long[] keys(Features row) {
        long[] hashes = hashes(fields, terms, row);
        long[] keys = new long[rules.length];
        for (int rule = 0; rule < keys.length; rule++) {
            keys[rule] = key(rules[rule], hashes);
        }
        Arrays.sort(keys);
        int count = 0;
        for (long key : keys) {
            if (key != NONE && (count == 0 || keys[count - 1] != key)) {
                keys[count++] = key;
            }
        }
        return Arrays.copyOf(keys, count);
    }

    /** A sum does not depend on the order of its terms, so swapped names and reordered words keep their key. */
    static long key(int[] rule, long[] hashes) {
        long key = 0;
        for (int term : rule) {
            if (hashes[term] == NONE) {
                return NONE;
            }
            key += hashes[term];
        }
        return key;
    }

    static long[] hashes(List<LinkField> fields, List<BlockRule.Term> terms, Features row) {
        long[] hashes = new long[terms.size()];
        for (int i = 0; i < hashes.length; i++) {
            BlockRule.Term term = terms.get(i);
            LinkField field = fields.get(term.field());
            String piece = piece(field, term, row);
            if (piece != null) {
                long kind = field.role().isPersonName() ? -1 : term.field();
                hashes[i] = Folding.mix((kind << 32) + Folding.hash(piece));
            }
        }
        return hashes;
    }

    private static @Nullable String piece(LinkField field, BlockRule.Term term, Features row) {
        String value = row.value(term.field());
        if (value == null || field.hashed()) {
            return value;
        }
        return switch (term.piece()) {
            case WHOLE -> field.role().isDate() ? value.substring(2, 4) + LinkDates.dayAndMonth(value) : value;
            case START -> value.substring(0, Math.min(START, value.length())) + "-";
            case YEAR -> value.substring(2, 4);
            case DAY_AND_MONTH -> value.endsWith("?") ? null : LinkDates.dayAndMonth(value);
            case WORD -> row.words(term.field(), field.words()).rarest(term.rank());
        };
    }
}
