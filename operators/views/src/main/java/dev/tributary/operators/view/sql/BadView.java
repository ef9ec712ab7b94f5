package dev.tributary.operators.view.sql;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import dev.tributary.operators.settings.DidYouMean;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What is wrong with a view, in whole sentences. */
public final class BadView extends Exception {
    private static final long serialVersionUID = 1L;

    /** Flink's planner is behind a class loader of its own, so its exceptions give their position only as text. */
    private static final Pattern POSITION =
            Pattern.compile("(?:From|At|\\sat) line (\\d+), column (\\d+)(?: to line \\d+, column \\d+)?(?:: )?");

    private static final Pattern UNKNOWN_NAME = Pattern.compile("(?:Column|Object) '([^']+)' not found");

    static final String COMMENT_OR_QUOTED = "--[^\\n]*|/\\*.*?\\*/|'[^']*'|`[^`]*`";

    private final int position;

    /** The function or keyword at fault, or empty. */
    private final String word;

    BadView(String message) {
        this(message, 0, "");
    }

    private BadView(String message, int position, String word) {
        super(message);
        this.position = position;
        this.word = word;
    }

    /** A compiled plan has no positions, so {@link #locatedIn} looks for the name. */
    static BadView ofCall(String function, String message) {
        return new BadView(message, 0, function);
    }

    /** The same mistake, at the first call of its function in the SQL. A column of that name is no call. */
    BadView locatedIn(String sql) {
        if (!word.matches("\\w+")) {
            return this;
        }
        for (String after : List.of("\\s*\\(", "\\b")) {
            Matcher found = Pattern.compile("(?is)" + COMMENT_OR_QUOTED + "|(?<![\\w.])(" + word + ")" + after)
                    .matcher(sql);
            while (found.find()) {
                if (found.group(1) != null) {
                    String before = CharMatcher.whitespace().removeFrom(sql.substring(0, found.start()));
                    return new BadView(String.valueOf(getMessage()), before.length(), "");
                }
            }
        }
        return this;
    }

    /** Words a failure of Flink's planner on this SQL, which can use these names. */
    static BadView of(Throwable failure, String sql, Collection<String> names) {
        String message = Throwables.getCausalChain(failure).stream()
                .map(cause -> String.valueOf(cause.getMessage()))
                .filter(text -> POSITION.matcher(text).find())
                .findFirst()
                .orElse(String.valueOf(Throwables.getRootCause(failure).getMessage()));
        String first = message.strip().lines().findFirst().orElse("");
        Matcher at = POSITION.matcher(first);
        int position = at.find() ? visibleBefore(sql, Integer.parseInt(at.group(1)), Integer.parseInt(at.group(2))) : 0;
        String reason = at.replaceFirst("").replaceFirst("^SQL (validation|parse) failed\\. ", "");
        return new BadView(StringUtils.stripEnd(reason, ".: ") + "." + remedy(reason, names), position, "");
    }

    private static String remedy(String reason, Collection<String> names) {
        Matcher unknown = UNKNOWN_NAME.matcher(reason);
        if (unknown.find() && !reason.contains("did you mean")) {
            return DidYouMean.didYouMean(unknown.group(1), names);
        }
        return reason.matches("Encountered \".*\\w.*")
                ? " If that is a name, put it in backticks: Flink SQL reserves words such as value, date and result."
                : "";
    }

    private static int visibleBefore(String sql, int line, int column) {
        List<String> lines = sql.lines().limit(line).toList();
        String before = String.join("", lines.subList(0, Math.min(line - 1, lines.size())))
                + (lines.size() < line ? "" : StringUtils.left(lines.get(line - 1), column - 1));
        return CharMatcher.whitespace().removeFrom(before).length();
    }

    /** How many characters of the SQL, other than white space, come before the mistake. */
    public int position() {
        return position;
    }
}
