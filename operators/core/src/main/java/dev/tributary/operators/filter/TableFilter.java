package dev.tributary.operators.filter;

import dev.tributary.operators.settings.FileLine;
import java.io.Serializable;
/** One entry of a source's {@code where}. */
public record TableFilter(String keep, FileLine place) implements Serializable {
    /** Shows no condition, which may name a person. */
    @Override
    public String toString() {
        return "TableFilter[" + place + "]";
    }
}
