package dev.tributary.jobs.ddl;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.tributary.operators.settings.FileLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One statement of a file, with blanks in place of its comments. {@code place} is where its text starts. */
record DdlStatement(String text, FileLine place) {
    /** What hides a semicolon, and the semicolon. The last but one is a command of psql, as pg_dump writes them. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?<quoted>\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|(?<![\\w$])\\$(?<tag>\\w*)\\$.*?\\$\\k<tag>\\$)"
                    + "|--[^\\n]*+|/\\*.*?\\*/|@\\w+\\.|^\\\\(?:un)?restrict [^\\n]*+|;",
            Pattern.DOTALL | Pattern.MULTILINE);

    /** Splits a file. It also removes OHDSI's placeholder for a schema, {@code @cdmDatabaseSchema.}. */
    static List<DdlStatement> split(String file, String content) {
        String lines = content.replaceFirst("\\A\\x{FEFF}", "").replaceAll("\\r\\n?", "\n");
        List<String> texts = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        Matcher token = TOKEN.matcher(lines);
        while (token.find()) {
            token.appendReplacement(
                    text, token.group("quoted") != null ? "$0" : token.group().replaceAll("[^\\n]", " "));
            if (token.group().equals(";")) {
                texts.add(text.toString());
                text.setLength(0);
            }
        }
        texts.add(token.appendTail(text).toString());
        List<DdlStatement> statements = new ArrayList<>();
        int line = 1;
        for (String each : texts) {
            if (!each.isBlank()) {
                int start = line + breaks(each) - breaks(each.stripLeading());
                statements.add(new DdlStatement(each.strip(), new FileLine(file, start)));
            }
            line += breaks(each);
        }
        return statements;
    }

    private static int breaks(String text) {
        return CharMatcher.is('\n').countIn(text);
    }

    /** Whether it starts with these words, given as a regular expression in which a space stands for any white space. */
    boolean startsWith(String words) {
        return match("(?:" + words + ")\\b").isPresent();
    }

    /** Like {@link #startsWith}, but it returns what the expression's groups have captured. */
    Optional<MatchResult> match(String words) {
        return Pattern.compile("(?is)\\A(?:" + words.replace(" ", "\\s+") + ")")
                .matcher(text)
                .results()
                .findFirst();
    }

    /** The place of a line of its text, counted from 1. */
    FileLine line(int line) {
        return new FileLine(place.file(), place.line() + line - 1);
    }

    /** The line of a CREATE TABLE that defines a column, which is named as it is written. */
    FileLine definitionOf(String column) {
        Matcher found = Pattern.compile("[(,]\\s*" + Pattern.quote(column) + "(?=\\s+\\w)")
                .matcher(text);
        return found.find() ? line(1 + breaks(text.substring(0, found.end()))) : place;
    }

    /** Its first words, for a message. */
    String opening() {
        return Splitter.onPattern("[\\s(]+").splitToStream(text).limit(3).collect(joining(" "));
    }
}
