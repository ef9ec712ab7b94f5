package dev.tributary.operators.source.mysql;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.tributary.operators.source.mysql.Tokens.Token;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * A column as {@code MODIFY} states it anew. That is how a comment is changed, or a label appended to an ENUM.
 *
 * @param declared its type, spelt as in the catalog if the statement spells it so
 * @param charset empty if it states none
 */
record ColumnClause(String name, String dataType, String declared, String charset, boolean nullable) {
    private static final Set<Column.Family> SPELT_ALIKE =
            Set.of(Column.Family.INTEGER, Column.Family.TEXT, Column.Family.ENUM, Column.Family.SET);

    /** Takes the tokens after the column's name. Empty if they say anything that may move the column or compute its values. */
    static Optional<ColumnClause> of(String name, List<Token> tokens) {
        return read(name, tokens, true);
    }

    /** The same, whatever else the tokens say. */
    static ColumnClause typeOf(String name, List<Token> tokens) {
        return read(name, tokens, false).orElseThrow();
    }

    private static Optional<ColumnClause> read(String name, List<Token> tokens, boolean nothingElse) {
        TokenCursor in = new TokenCursor(tokens);
        String dataType = in.take("INTEGER") ? "int" : in.next().toLowerCase(Locale.ROOT);
        StringBuilder declared = new StringBuilder(dataType);
        if (in.take("(")) {
            declared.append(in.upTo(")").stream().map(ColumnClause::spell).collect(joining("", "(", ")")));
        }
        String charset = "";
        boolean nullable = true;
        while (!in.isAtEnd()) {
            if (in.take("UNSIGNED")) {
                declared.append(" unsigned");
            } else if (in.take("NOT NULL")) {
                nullable = false;
            } else if (in.take("CHARACTER SET", "CHARSET", "COLLATE")) {
                charset = in.next().toLowerCase(Locale.ROOT).replaceFirst("_.*", "");
            } else if (in.take("DEFAULT", "COMMENT")) {
                in.skip();
            } else if (!in.take("NULL", ";")) {
                if (nothingElse) {
                    return Optional.empty();
                }
                // With these, its values are not stored as its type says.
                if (in.take("ZEROFILL", "ASCII", "UNICODE")) {
                    dataType = "";
                } else {
                    in.skip();
                }
            }
        }
        return Optional.of(new ColumnClause(name, dataType, declared.toString(), charset, nullable));
    }

    /** The server strips the spaces that end a label. */
    private static String spell(Token token) {
        String text = CharMatcher.is(' ').trimTrailingFrom(token.text());
        return token.quoted() ? "'" + text.replace("\\", "\\\\").replace("'", "''") + "'" : text;
    }

    /** The column afterwards; empty if any of its values can have changed. */
    Optional<Column> applyTo(Column old, String tableCharset) {
        return Optional.of(restate(old, tableCharset))
                .filter(now -> now.keepsValuesOf(old) && (nullable || !old.nullable()));
    }

    /** The column afterwards; empty if a value that it had can now have another text. */
    Optional<Column> retype(Column old, String tableCharset) {
        return Optional.of(restate(old, tableCharset))
                .filter(now -> now.keepsValuesOf(old)
                        || (now.family() == old.family()
                                && (SPELT_ALIKE.contains(now.family())
                                        || (now.family() == Column.Family.DECIMAL
                                                && declared.contains("," + old.scale() + ")")))
                                && !now.charset().equals("binary")));
    }

    private Column restate(Column old, String tableCharset) {
        boolean text = !old.charset().isEmpty() || !old.labels().isEmpty();
        return new Column(
                old.name(),
                dataType,
                declared,
                text && charset.isEmpty() ? tableCharset : charset,
                old.collation(),
                old.length(),
                old.scale(),
                nullable,
                old.virtual(),
                old.comment());
    }
}
