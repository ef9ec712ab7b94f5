package dev.tributary.operators.match;

import com.google.common.primitives.Doubles;
import dev.tributary.operators.ontology.Words;
import dev.tributary.operators.profile.Values;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.PairScores;
import dev.tributary.operators.tuning.RankingScores;
import dev.tributary.state.value.Kind;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How much two columns resemble each other, by every hint that there is. It ranks candidates and chooses proposals.
 * Whether a pair is accepted is for {@link CandidatePair} to say, which counts only what could prove it.
 */
record Resemblance(double score, String why) {
    private static final RankingScores RANKING = MatchParameters.DEFAULT.ranking();
    private static final PairScores PAIRS = MatchParameters.DEFAULT.pairs();
    private static final Resemblance NONE = new Resemblance(0, "unlike names");

    /** Whether their words or roles give any reason to compare them in full, which costs more. */
    static boolean hinted(ColumnTerms a, ColumnTerms b) {
        return byWords(a, b).score > 0
                || byPattern(a.column(), b.column()) > 0
                || byRole(a, b, 0).score > 0
                || a.text().cosine(b.text()) > 0
                || namedIn(a, b).or(namedIn(b, a)).score > 0;
    }

    /** @param referents how far two ids refer to tables on one subject, from 0 to 1 */
    static Resemblance of(ColumnTerms a, ColumnTerms b, double referents, NameMatcher names) {
        NameSimilarity name = names.compare(a.column(), b.column());
        Resemblance wording = NONE.or(new Resemblance(name.whole() ? name.score() : 0, name.why()))
                .or(byWords(a, b))
                .or(namedIn(a, b))
                .or(namedIn(b, a))
                .or(byRole(a, b, referents));
        double described = RANKING.descriptionWeight() * a.text().cosine(b.text());
        ValueSimilarity values = ValueSimilarity.of(a.column(), b.column());
        double prefixed = PrefixedCodes.containment(a.column(), b.column());
        boolean numbers = !a.column().values().numbers().isEmpty();
        double evidence = a.role().id() && numbers
                ? 0
                : Doubles.max(
                        prefixed,
                        byPattern(a.column(), b.column()),
                        values.evidence() * (numbers ? PAIRS.unrelatedNamesEvidence() : 1));
        double score = 1 - (1 - wording.score) * (1 - described) * (1 - PAIRS.evidenceWeight() * evidence);
        String why = described > wording.score ? "alike descriptions" : wording.why;
        return new Resemblance(
                score
                        * fit(a, b, values, evidence)
                        * (name.contrary() && !(a.role().id() && b.role().id()) ? RANKING.contraryNames() : 1),
                prefixed > values.evidence()
                        ? why + "; the same codes but for a prefix"
                        : evidence > 0 ? why + "; " + values.why() : why);
    }

    Resemblance times(double factor) {
        return new Resemblance(score * factor, why);
    }

    private Resemblance or(Resemblance other) {
        return other.score > score ? other : this;
    }

    private static Resemblance byWords(ColumnTerms a, ColumnTerms b) {
        if (a.column().name().positional() || b.column().name().positional()) {
            return NONE;
        }
        // The description of an id speaks of other things too, such as the row that it is in.
        if (a.role().id() && b.role().id()) {
            return new Resemblance(Term.likeness(a.name(), b.name()), "words in common");
        }
        double score = Math.sqrt(Term.covered(a.name(), b::mentions) * Term.covered(b.name(), a::mentions));
        boolean leftover = score > 0 && hasLeftover(a, b) && hasLeftover(b, a);
        return new Resemblance(score * (leftover ? RANKING.leftoverWords() : 1), "words in common");
    }

    /** A name that nobody could read, such as {@code f17}, may have a description with the other's name in it. */
    private static Resemblance namedIn(ColumnTerms named, ColumnTerms described) {
        double found = Term.covered(
                named.name(), term -> term.among(described.title()) > 0 ? 0 : term.among(described.description()));
        return described.role().id()
                ? NONE
                : new Resemblance(RANKING.namedInDescription() * found, "the one's description names the other");
    }

    private static boolean hasLeftover(ColumnTerms column, ColumnTerms other) {
        return column.name().stream().anyMatch(term -> other.mentions(term) == 0);
    }

    private static Resemblance byRole(ColumnTerms a, ColumnTerms b, double referents) {
        if (a.role() == ColumnTerms.Role.MAIN_TIME && b.role() == a.role()) {
            return new Resemblance(RANKING.bothMainTimes(), "each is its row's time");
        }
        Resemblance best = a.role() == ColumnTerms.Role.KEY && b.role() == a.role()
                ? new Resemblance(RANKING.bothKeys(), "each is its table's key")
                : NONE.or(new Resemblance(RANKING.sameSubject() * referents, "they refer to like tables"));
        for (List<Term> left : a.subjects()) {
            for (List<Term> right : b.subjects()) {
                best = best.or(new Resemblance(
                                RANKING.sameSubject() * Term.likeness(left, right), "both identify " + words(right)))
                        .or(byInitials(a, right))
                        .or(byInitials(b, left));
            }
        }
        return best;
    }

    private static Resemblance byInitials(ColumnTerms brief, List<Term> subject) {
        String initials =
                subject.stream().map(term -> term.word().substring(0, 1)).collect(Collectors.joining());
        return brief.subjects().size() == 1 && initials.equals(IdSubjects.initials(brief.column()))
                ? new Resemblance(
                        RANKING.sameInitials(), brief.column().name().text() + " may identify " + words(subject))
                : NONE;
    }

    private static String words(List<Term> terms) {
        return terms.stream().map(Term::word).collect(Collectors.joining(" "));
    }

    private static double byPattern(ProfiledColumn a, ProfiledColumn b) {
        return patterned(a) && patterned(b) ? RANKING.samePattern() * a.values().formatAgreement(b.values()) : 0;
    }

    private static boolean patterned(ProfiledColumn column) {
        Values values = column.values();
        return column.kind() == Kind.TEXT
                && values.present() > 0
                && !values.coded()
                && values.numbers().isEmpty()
                && Collections.min(values.forms()).chars().anyMatch(Character::isDigit);
    }

    /** How well their roles and types fit. */
    private static double fit(ColumnTerms a, ColumnTerms b, ValueSimilarity values, double evidence) {
        if (a.role().time() || b.role().time()) {
            boolean days = (a.column().kind() == Kind.DATE) != (b.column().kind() == Kind.DATE)
                    && a.column().kind().isTemporal()
                    && b.column().kind().isTemporal();
            return a.role().time() != b.role().time() ? RANKING.otherRole() : days ? RANKING.dateAgainstTimestamp() : 1;
        }
        if (a.role().id() && b.role().id()) {
            // Each system makes its ids in its own way, so their types say nothing.
            return (a.role() == b.role() ? 1 : RANKING.keyAgainstReference())
                    * (1 - RANKING.repeatWeight() * (1 - repeatAlike(a.column(), b.column())));
        }
        if (a.role().id() || b.role().id()) {
            ColumnTerms id = a.role().id() ? a : b;
            if (idAgainstCount(a, b)) {
                return RANKING.otherRole();
            }
            return values.plausibility()
                    * (id.referents().isEmpty() ? RANKING.idAgainstOther() : RANKING.rowIdAgainstOther());
        }
        boolean texts = a.column().kind() == Kind.TEXT && b.column().kind() == Kind.TEXT;
        return (texts ? 1 : values.plausibility()) * (evidence > 0 ? 1 : RANKING.unsupported());
    }

    /** A column called {@code orders} counts or lists them, and is not {@code order_id}. */
    static boolean idAgainstCount(ColumnTerms a, ColumnTerms b) {
        String last = (a.role().id() ? b : a).column().name().lastWord();
        return a.role().id() != b.role().id() && !Words.singular(last).equals(last);
    }

    /** A patient comes up in a few rows of visits, and an insurer in hundreds. */
    private static double repeatAlike(ProfiledColumn a, ProfiledColumn b) {
        if (a.values().present() == 0 || b.values().present() == 0) {
            return 1;
        }
        double left = (double) a.values().distinct() / a.values().present();
        double right = (double) b.values().distinct() / b.values().present();
        return Math.min(left, right) / Math.max(left, right);
    }
}
