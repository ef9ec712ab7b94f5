package dev.tributary.operators.filter;

import dev.tributary.operators.settings.FileLine;
import java.io.Serializable;
import java.util.List;

/**
 * One entry of a source's {@code where}.
 *
 * @param stated the keys that {@code cascade} lists, beside those that the source declares
 */
public record TableFilter(String keep, boolean cascade, List<CascadeKey> stated, FileLine place)
        implements Serializable {
    /** Shows no condition, which may name a person. */
    @Override
    public String toString() {
        return "TableFilter[" + place + "]";
    }
}
