package dev.tributary.operators.link;

import dev.tributary.state.link.TermFrequencies;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How two rows, or two entities, agree.
 *
 * @param levels by field
 * @param commoner by field, the frequency of the more common of the two values
 * @param rarer that of the other
 */
@SuppressWarnings("ArrayRecordComponent") // A fit holds hundreds of thousands, and none is compared with another.
record Agreement(Level[] levels, float[] commoner, float[] rarer) {
    /** Looks up the frequencies of the values that agree at all. */
    static Agreement of(Level[] levels, Features a, Features b, List<TermFrequencies> frequencies) {
        float[] commoner = new float[levels.length];
        float[] rarer = new float[levels.length];
        for (int field = 0; field < levels.length; field++) {
            if (levels[field].compareTo(Level.DIFFERENT) < 0) {
                float one = frequency(a.value(field), frequencies.get(field));
                float other = levels[field] == Level.EXACT && Objects.equals(a.value(field), b.value(field))
                        ? one
                        : frequency(b.value(field), frequencies.get(field));
                commoner[field] = Math.max(one, other);
                rarer[field] = Math.min(one, other);
            }
        }
        return new Agreement(levels, commoner, rarer);
    }

    Agreement without(int field) {
        Level[] others = levels.clone();
        others[field] = Level.MISSING;
        return new Agreement(others, commoner, rarer);
    }

    /** For each field, the better of the two. */
    Agreement pool(Agreement other) {
        Agreement pooled = new Agreement(levels.clone(), commoner.clone(), rarer.clone());
        for (int field = 0; field < levels.length; field++) {
            int order = other.levels[field].compareTo(levels[field]);
            if (order < 0 || (order == 0 && other.commoner[field] < commoner[field])) {
                pooled.levels[field] = other.levels[field];
                pooled.commoner[field] = other.commoner[field];
                pooled.rarer[field] = other.rarer[field];
            }
        }
        return pooled;
    }

    private static float frequency(@Nullable String value, TermFrequencies frequencies) {
        return (float) (value == null ? frequencies.rare() : frequencies.of(Folding.hash(value)));
    }
}
