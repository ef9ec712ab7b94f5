package dev.tributary.operators.link;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A full name in its parts, each folded. A part that the name lacks is empty. */
record PersonName(String given, String middle, String family, String suffix) {
    private static final Map<String, String> SUFFIXES = Map.of(
            "sr", "1", "senior", "1", "snr", "1", "jr", "2", "junior", "2", "jnr", "2", "ii", "2", "iii", "3", "iv",
            "4");

    /** Reads {@code Dr. Ann B. Lee Jr}, {@code LEE, Ann B} and {@code 王小明}. */
    static PersonName parse(String text) {
        String suffix = "";
        List<List<String>> clauses = new ArrayList<>();
        for (String clause : Splitter.on(',').split(text)) {
            List<String> words = new ArrayList<>();
            for (String written : Splitter.on(CharMatcher.whitespace().or(CharMatcher.anyOf(".^")))
                    .split(clause)) {
                String word = Folding.letters(written);
                if (SUFFIXES.containsKey(word) && !(words.isEmpty() && clauses.isEmpty())) {
                    suffix = generation(word);
                } else if (!word.isEmpty() && !isTitle(word, words.isEmpty())) {
                    words.add(word);
                }
            }
            if (!words.isEmpty()) {
                clauses.add(words);
            }
        }
        if (clauses.isEmpty()) {
            return new PersonName("", "", "", suffix);
        }
        List<String> words = clauses.get(0);
        if (clauses.size() > 1) {
            List<String> given = clauses.get(1);
            return new PersonName(given.get(0), joined(given, 1, given.size()), joined(words, 0, words.size()), suffix);
        }
        String first = words.get(0);
        if (Folding.isSyllabic(first)) {
            return words.size() > 1
                    ? new PersonName(joined(words, 1, words.size()), "", first, suffix)
                    : new PersonName(first.substring(1), "", first.substring(0, 1), suffix);
        }
        int last = words.size() - 1;
        return last == 0
                ? new PersonName(first, "", "", suffix)
                : new PersonName(first, joined(words, 1, last), words.get(last), suffix);
    }

    /** Reads a column of given or of family names, and gives the name as {@link #family}. */
    static PersonName parsePart(String text) {
        String spaced = Folding.spaced(text);
        if (spaced.indexOf(' ') < 0) {
            return new PersonName("", "", spaced, "");
        }
        List<String> words = Folding.words(spaced);
        String suffix = generation(words.get(words.size() - 1));
        int end = words.size() - (suffix.isEmpty() ? 0 : 1);
        int start = end > 1 && WordLists.TITLES.contains(words.get(0)) ? 1 : 0;
        return new PersonName("", "", joined(words, start, end), suffix);
    }

    /** The same digit for Jr and II, and so on. It is empty if the word tells no generation. */
    static String generation(String word) {
        return SUFFIXES.getOrDefault(word, "");
    }

    /** Lord and Lady are titles before a name, and family names after one. */
    private static boolean isTitle(String word, boolean leading) {
        return WordLists.TITLES.contains(word) && (leading || word.length() <= 3);
    }

    private static String joined(List<String> words, int from, int to) {
        return String.join("", words.subList(from, to));
    }
}
