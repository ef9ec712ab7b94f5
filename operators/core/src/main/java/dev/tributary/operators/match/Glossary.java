package dev.tributary.operators.match;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.NameParsing;
import dev.tributary.operators.tuning.TermScores;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Concept;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads names and descriptions into terms, weighted by how rare each word is among the columns that are compared. */
final class Glossary {
    private static final TermScores TERMS = MatchParameters.DEFAULT.terms();
    private static final NameParsing PARSING = MatchParameters.DEFAULT.parsing();
    private static final Set<String> FUNCTION_WORDS = Set.of(
            "an", "any", "are", "as", "be", "by", "each", "for", "from", "if", "it", "its", "that", "this", "to", "was",
            "were", "when", "where", "which", "who", "with");

    private final Ontology ontology;
    private final int columns;
    /** The words that may be part of a name without separators. */
    private final Set<String> known = new HashSet<>();

    private final Multiset<String> inNames = HashMultiset.create();
    private final Multiset<String> inTexts = HashMultiset.create();
    private final Multiset<String> inTitles = HashMultiset.create();
    private final Map<TableId, List<Term>> titles = new HashMap<>();

    Glossary(List<ProfiledColumn> columns, Ontology ontology) {
        this.ontology = ontology;
        this.columns = columns.size();
        for (ProfiledColumn column : columns) {
            Stream.of(column.source().name(), column.source().comment(), ProfiledColumn.title(column.table()))
                    .flatMap(text -> Words.of(text).stream())
                    .forEach(word -> known.add(Words.singular(word)));
        }
        for (ProfiledColumn column : columns) {
            Set<String> words = new HashSet<>(parts(column.name().words()));
            inNames.addAll(words);
            words.addAll(singulars(Words.of(column.source().comment())));
            inTexts.addAll(words);
        }
        columns.stream()
                .map(ProfiledColumn::table)
                .distinct()
                .forEach(table -> inTitles.addAll(parts(titleWords(table))));
    }

    /** The terms of a name. Words that are written as one, as in {@code ORDERDATE}, are taken apart. */
    List<Term> name(List<String> words) {
        List<String> parts = parts(words);
        List<Set<Concept>> concepts = concepts(parts);
        // "Tumor diameter" is also a term of "tumor's greatest diameter".
        for (int first = 0; first < parts.size(); first++) {
            for (int second = first + 2; second < parts.size(); second++) {
                Concept concept = ontology.listed(List.of(parts.get(first), parts.get(second)));
                if (concept != null) {
                    concepts.get(first).add(concept);
                    concepts.get(second).add(concept);
                }
            }
        }
        return terms(parts, concepts, inNames);
    }

    /** The terms of a table's name, weighted by how few tables have them. */
    List<Term> title(TableId table) {
        return titles.computeIfAbsent(
                table,
                id -> name(titleWords(id)).stream()
                        .map(term -> new Term(
                                term.word(),
                                term.concepts(),
                                StrictMath.log1p((double) columns) / Math.max(1, inTitles.count(term.word()) - 1)))
                        .toList());
    }

    /** The words of a table's name, without numbers, single letters and those such as "data" and "form". */
    static List<String> titleWords(TableId table) {
        return Words.of(ProfiledColumn.title(table)).stream()
                .filter(word -> word.length() > 1
                        && !word.equals("form")
                        && !IdConflicts.CONTAINERS.contains(word)
                        && !Character.isDigit(word.charAt(0)))
                .toList();
    }

    /** The terms of a description, or of a value. */
    List<Term> text(String text) {
        List<String> words = singulars(Words.of(text).stream()
                .filter(word -> word.length() > 1)
                .limit(TERMS.mostWords())
                .toList());
        return terms(words, concepts(words), inTexts);
    }

    private List<Term> terms(List<String> words, List<Set<Concept>> concepts, Multiset<String> counts) {
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            if (!FUNCTION_WORDS.contains(word)) {
                boolean light = NameMatcher.LIGHT.contains(word) || ProfiledColumn.ID_WORDS.contains(word);
                double rarity = StrictMath.log1p((double) columns / Math.max(1, counts.count(word)));
                terms.add(new Term(word, List.copyOf(concepts.get(i)), rarity * (light ? TERMS.lightWeight() : 1)));
            }
        }
        return terms;
    }

    /** For each word its own concept, and then those of the listed phrases that it is part of. */
    private List<Set<Concept>> concepts(List<String> words) {
        List<Set<Concept>> concepts = new ArrayList<>();
        words.forEach(word -> concepts.add(new LinkedHashSet<>()));
        for (int length = 1; length <= PARSING.longestPhrase(); length++) {
            for (int start = 0; start + length <= words.size(); start++) {
                Concept concept = ontology.listed(words.subList(start, start + length));
                if (concept != null) {
                    concepts.subList(start, start + length).forEach(ofWord -> ofWord.add(concept));
                }
            }
        }
        return concepts;
    }

    private List<String> parts(List<String> words) {
        return singulars(words).stream().flatMap(word -> split(word).stream()).toList();
    }

    /** Two words that are each known, or else the word itself. */
    private List<String> split(String word) {
        Concept whole = ontology.listed(List.of(word));
        if (word.length() > TERMS.longestGlued()
                || (whole != null && ontology.terms(whole).stream().anyMatch(term -> term.equals(List.of(word))))) {
            return List.of(word);
        }
        for (int cut = word.length() - 2; cut >= TERMS.shortestPart(); cut--) {
            String head = Words.singular(word.substring(0, cut));
            String tail = word.substring(cut);
            if (isWord(head) && isWord(tail)) {
                return List.of(head, tail);
            }
        }
        return List.of(word);
    }

    private boolean isWord(String letters) {
        return letters.equals("id")
                || (letters.length() >= TERMS.shortestPart()
                        && (known.contains(letters) || ontology.listed(List.of(letters)) != null));
    }

    private static List<String> singulars(List<String> words) {
        return words.stream().map(Words::singular).toList();
    }
}
