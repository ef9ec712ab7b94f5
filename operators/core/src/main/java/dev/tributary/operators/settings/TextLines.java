package dev.tributary.operators.settings;

import com.google.common.base.CharMatcher;
import java.util.List;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * A value of several lines as the file has it, so that a place in the value can be told by the file's line.
 *
 * @param first where the first of them stands
 */
public record TextLines(FileLine first, List<String> written) {
    /** The value must be a single one. */
    public static TextLines of(Setting value) {
        ScalarNode node = (ScalarNode) value.node();
        FileLine start = value.document().place(node);
        List<String> lines =
                value.document().written(node).stripTrailing().lines().toList();
        boolean block = node.getScalarStyle() == ScalarStyle.LITERAL || node.getScalarStyle() == ScalarStyle.FOLDED;
        return block
                ? new TextLines(new FileLine(start.file(), start.line() + 1), lines.subList(1, lines.size()))
                : new TextLines(start, lines);
    }

    /** The line of the character that follows so many others. White space does not count, since YAML changes it. */
    public FileLine lineOf(int position) {
        int line = 0;
        for (int seen = 0; line < written.size() - 1; line++) {
            seen += CharMatcher.whitespace().removeFrom(written.get(line)).length();
            if (seen > position) {
                break;
            }
        }
        return new FileLine(first.file(), first.line() + line);
    }
}
