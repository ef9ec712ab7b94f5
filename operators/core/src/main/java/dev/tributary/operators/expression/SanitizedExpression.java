package dev.tributary.operators.expression;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Spells an expression anew for H2, token by token, from an allow-list. H2 never sees the user's own text, so no
 * query, comment, variable or unlisted function can reach it.
 */
final class SanitizedExpression {
    /** Stands before each division. Its type makes H2 keep a quotient's decimals, also of whole numbers. */
    static final String ONE = "_one";

    static final int DIGITS = 76;
    static final int DECIMALS = 38;

    private static final int LONGEST = 4000;
    private static final int DEEPEST = 32;
    private static final int MOST_TOKENS = 1000;

    private static final Pattern TOKEN = Pattern.compile("\\s*+('(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")++\""
            + "|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d\\d?)?(?!\\w)|[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+"
            + "|<>|!=|<=|>=|\\|\\||::|-(?!-)|/(?!\\*)|[+*%=<>(),])");
    private static final Pattern SPAN = Pattern.compile("'(-?\\d+) +(year|month|day|hour|minute|second)s?'");

    private static final Set<String> KEYWORDS =
            words("and or not is null true false in between like ilike escape case when"
                    + " then else end distinct from for as leading trailing both");
    private static final Set<String> FUNCTIONS =
            words("abs cast ceil ceiling char_length coalesce concat concat_ws convert_unit date_trunc"
                    + " dateadd datediff exp extract floor greatest least left length ln log10 lower ltrim mod nullif position"
                    + " power replace right round rtrim sign sqrt substring trim trunc upper");
    private static final Set<String> TAKE_A_UNIT = words("extract dateadd datediff date_trunc");
    private static final Set<String> UNITS = words("year quarter month day hour minute second epoch doy isodow");
    private static final Set<String> LITERALS = words("date timestamp interval");
    private static final Map<String, String> TYPES = Map.of(
            "boolean",
            "BOOLEAN",
            "int",
            "INTEGER",
            "integer",
            "INTEGER",
            "bigint",
            "BIGINT",
            "numeric",
            "NUMERIC",
            "decimal",
            "NUMERIC",
            "text",
            "VARCHAR",
            "date",
            "DATE",
            "timestamp",
            "TIMESTAMP",
            "timestamptz",
            "TIMESTAMP WITH TIME ZONE");

    private final List<String> tokens = new ArrayList<>();
    private final StringJoiner sql = new StringJoiner(" ", "(", ")");
    private final Set<String> columns = new LinkedHashSet<>();
    private final Set<String> guarded = new HashSet<>();
    private final Map<String, BigDecimal> decimals = new HashMap<>();
    private boolean padded;

    SanitizedExpression(String expression) throws BadExpression {
        split(expression.strip());
        for (int i = 0; i < tokens.size(); i++) {
            sql.add(respell(i));
        }
    }

    String sql() {
        return sql.toString();
    }

    /** The names that it takes for columns. */
    Set<String> columns() {
        return columns;
    }

    /** Those of its columns for whose being NULL it makes no provision. */
    Set<String> unguarded() {
        return Sets.difference(columns, guarded);
    }

    Tokens tokens() {
        return new Tokens(tokens);
    }

    /** Its decimal constants, by the names under which they pass for columns, so that they get a column's type. */
    Map<String, BigDecimal> decimals() {
        return decimals;
    }

    /** Whether a result may have more decimals than mean anything. */
    boolean padded() {
        return padded;
    }

    private void split(String text) throws BadExpression {
        if (text.length() > LONGEST) {
            throw new BadExpression(
                    "It is longer than " + LONGEST + " characters. Split it into several derived columns.");
        }
        Matcher token = TOKEN.matcher(text);
        int depth = 0;
        for (int at = 0; at < text.length(); at = token.end()) {
            if (!token.region(at, text.length()).lookingAt()) {
                throw new BadExpression("It cannot be read from "
                        + StringUtils.abbreviate(text.substring(at).strip(), 20)
                        + " on. Close every quote, and leave out comments, semicolons and tables' names.");
            }
            tokens.add(token.group(1));
            depth += token.group(1).equals("(") ? 1 : token.group(1).equals(")") ? -1 : 0;
            if (depth < 0) {
                break;
            }
            if (depth > DEEPEST || tokens.size() > MOST_TOKENS) {
                throw new BadExpression("It has more than " + DEEPEST + " levels of brackets or " + MOST_TOKENS
                        + " words and signs. Split it into several derived columns.");
            }
        }
        if (depth != 0) {
            throw new BadExpression("Its brackets do not pair up.");
        }
    }

    private String respell(int i) throws BadExpression {
        String token = tokens.get(i);
        char first = token.charAt(0);
        if (first == '"') {
            return column(i, token.substring(1, token.length() - 1).replace("\"\"", "\""));
        }
        if (Character.isLetter(token.codePointAt(0)) || first == '_' || startsAUnit(i)) {
            return word(i);
        }
        if (first == '\'') {
            Matcher span = SPAN.matcher(at(i));
            return at(i - 1).equals("interval") && span.matches() ? span.replaceFirst("'$1' $2") : token;
        }
        if (token.equals("/")) {
            padded = true;
            return "* " + quote(ONE) + " /";
        }
        if (first == '.' || (Character.isDigit(first) && !token.matches("\\d{1,18}"))) {
            decimals.put("_" + token, new BigDecimal(token));
            return quote("_" + token);
        }
        return token;
    }

    private boolean startsAUnit(int i) {
        return at(i - 1).equals("(") && TAKE_A_UNIT.contains(at(i - 2));
    }

    private String word(int i) throws BadExpression {
        String word = at(i);
        if (startsAUnit(i) || (at(i - 2).equals("interval") && UNITS.contains(word))) {
            return listed("unit", CharMatcher.is('\'').trimFrom(word), UNITS);
        }
        if (at(i - 1).equals("as") || at(i - 1).equals("::")) {
            String type = requireNonNull(TYPES.get(listed("type", word, TYPES.keySet())));
            boolean unsized = type.equals("NUMERIC") && !at(i + 1).equals("(");
            padded |= unsized;
            return unsized ? "NUMERIC(" + DIGITS + "," + DECIMALS + ")" : type;
        }
        if (KEYWORDS.contains(word) || (LITERALS.contains(word) && at(i + 1).startsWith("'"))) {
            return word;
        }
        if (word.matches("select|current_(date|time|timestamp)")) {
            throw new BadExpression("It cannot use " + word + ": a result depends on its own row alone.");
        }
        return at(i + 1).equals("(") ? listed("function", word, FUNCTIONS) : column(i, word);
    }

    private String column(int i, String name) {
        columns.add(name);
        if (tokens().guards(i)) {
            guarded.add(name);
        }
        return quote(name);
    }

    private static String listed(String what, String word, Set<String> allowed) throws BadExpression {
        if (!allowed.contains(word)) {
            throw new BadExpression("There is no " + what + " " + word + ". The " + what + "s are "
                    + String.join(", ", new TreeSet<>(allowed)) + ".");
        }
        return word;
    }

    private String at(int i) {
        return tokens().at(i);
    }

    private static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static Set<String> words(String text) {
        return Set.copyOf(Splitter.on(' ').splitToList(text));
    }
}
