package dev.tributary.operators.link;

import dev.tributary.state.link.FieldWeights;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What one iteration expects of the training pairs, and the parameters that make that most likely. */
final class Expectations {
    private final List<LinkField> fields;
    private final List<FieldWeights> before;
    private final boolean anchored;

    /** By field and level. */
    private final double[][] ofMatches;

    private final double[][] ofOthers;

    /** By field, the relatives that have a value, and those of them that have it in common. */
    private final double[] relatives;

    private final double[] sharing;

    /** By field and earlier field, the matches that differ in the earlier one, and those of them that differ in both. */
    private final double[][] changed;

    private final double[][] changedBoth;

    /** By the number of two sources. */
    final SortedMap<Integer, Tally> tallies = new TreeMap<>();

    /** The expected pairs of each class between two sources. */
    static final class Tally {
        double matches;
        private final double[] kin = new double[Kin.ALL.size()];

        /** Those of the kin that have identifiers. */
        private final double[] verifiable = new double[kin.length];

        /** Where identifiers can tell kin from matches, only what exceeds a standard deviation counts as kin. */
        double kin(Kin kind) {
            return kin[kind.index()] - Math.min(verifiable[kind.index()], Math.sqrt(verifiable[kind.index()]));
        }
    }

    /** @param anchored whether to learn nothing about how matches agree */
    Expectations(List<LinkField> fields, List<FieldWeights> before, boolean anchored) {
        this.anchored = anchored;
        this.fields = fields;
        this.before = before;
        int count = fields.size();
        ofMatches = new double[count][Level.COUNT + 1];
        ofOthers = new double[count][Level.COUNT + 1];
        relatives = new double[count];
        sharing = new double[count];
        changed = new double[count][count];
        changedBoth = new double[count][count];
    }

    void add(TrainingPair pair, Level[] levels, Evidence evidence) {
        double matches = pair.matches();
        double others = pair.weight - matches;
        double perOdds = others / Math.max(evidence.strangers() + evidence.allKin(), Double.MIN_NORMAL);
        Tally tally = tallies.computeIfAbsent(pair.sources, any -> new Tally());
        tally.matches += matches;
        for (int kind = 0; kind < Kin.ALL.size(); kind++) {
            tally.kin[kind] += perOdds * evidence.kin()[kind];
            tally.verifiable[kind] += evidence.verifiable() ? perOdds * evidence.kin()[kind] : 0;
        }
        double related = perOdds * evidence.kin()[Kin.RELATIVE.index()];
        for (int field = 0; field < levels.length; field++) {
            Level level = levels[field];
            if (level == Level.MISSING) {
                continue;
            }
            ofMatches[field][level.index()] += matches;
            ofOthers[field][level.index()] += others;
            double shared = before.get(field).sharedByKin();
            relatives[field] += related;
            sharing[field] += related * shared / (shared + (1 - shared) / evidence.ratios()[field]);
            for (int earlier = 0; earlier < field; earlier++) {
                if (levels[earlier].differs()) {
                    changed[field][earlier] += matches;
                    changedBoth[field][earlier] += level.differs() ? matches : 0;
                }
            }
        }
    }

    /**
     * @param chance the probability of each level between random rows
     * @param pairs how many pairs of any kind the training pairs were picked from
     * @param oneToOne whether no source holds duplicates, so that most similar pairs are known not to be matches
     */
    FieldWeights maximize(int field, double[] chance, double pairs, boolean oneToOne) {
        FieldWeights old = before.get(field);
        LinkRole role = fields.get(field).role();
        List<Double> m = anchored ? old.m() : m(fields.get(field), ofMatches[field], oneToOne);
        // Random pairs are too few to show how often strangers are very alike. The blocks hold those that are.
        List<Double> u = IntStream.range(0, Level.COUNT)
                .mapToObj(level -> {
                    boolean counted =
                            oneToOne && role == LinkRole.NAME && Level.at(level).compareTo(Level.PARTIAL) <= 0;
                    return role.isText()
                            ? Math.max(counted ? 1 / pairs : chance[level], ofOthers[field][level] / pairs)
                            : chance[level];
                })
                .toList();
        double differ = m.get(Level.FAINT.index()) + m.get(Level.DIFFERENT.index());
        List<Double> lostWith = IntStream.range(0, field)
                .mapToObj(earlier -> role.isLasting() || role == LinkRole.FAMILY_NAME
                        ? 0
                        : Strangers.excess(
                                changedBoth[field][earlier],
                                changed[field][earlier],
                                differ,
                                Strangers.assumed(fields, field, earlier)))
                .toList();
        double assumed = WordLists.prior(role).sharedByKin();
        double strength = LinkParameters.PRIORS.strength();
        double shared =
                role.isLasting() ? assumed : (sharing[field] + strength * assumed) / (relatives[field] + strength);
        return new FieldWeights(m, u, old.values(), old.impliedBy(), lostWith, shared);
    }

    /** The probability of each level among matches, from their counts and the role's prior. A single pair that differs in a lasting value does not vouch for itself. */
    static List<Double> m(LinkField field, double[] counts, boolean oneToOne) {
        List<Double> prior = WordLists.prior(field.role()).m();
        double[] m = new double[Level.COUNT];
        for (int level = 0; level < m.length; level++) {
            // Between hashes, every slip is a difference.
            int seenAs = field.hashed() && level > 0 ? Level.DIFFERENT.index() : level;
            m[seenAs] += LinkParameters.PRIORS.strength() * prior.get(level);
            boolean replaced = field.role().isLasting() && Level.at(level).differs();
            m[level] += (replaced ? Math.max(0, counts[level] - 1) : counts[level]) + Float.MIN_NORMAL;
        }
        // Without bounds, the matches of a table that has none would come to mean whatever else is alike in it.
        LinkParameters.Priors priors = LinkParameters.PRIORS;
        if (field.role().isLasting() || field.role() == LinkRole.FAMILY_NAME) {
            bound(m, Level.FAINT, priors.mostReplaced());
        }
        if (field.role() == LinkRole.BIRTH_DATE) {
            bound(m, Level.VARIANT, priors.mostInexactDates());
        }
        if (field.role() == LinkRole.NAME && !oneToOne) {
            bound(m, Level.PARTIAL, priors.mostReworded());
        }
        double total = Arrays.stream(m).sum();
        return Arrays.stream(m).mapToObj(count -> count / total).toList();
    }

    /** Scales the counts from a level on, so that they are at most a share of all. */
    private static void bound(double[] counts, Level from, double most) {
        double allowed =
                most / (1 - most) * Arrays.stream(counts, 0, from.index()).sum();
        double scale = Math.min(
                1, allowed / Arrays.stream(counts, from.index(), counts.length).sum());
        for (int level = from.index(); level < counts.length; level++) {
            counts[level] *= scale;
        }
    }
}
