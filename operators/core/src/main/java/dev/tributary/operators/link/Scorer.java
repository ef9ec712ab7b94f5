package dev.tributary.operators.link;

import dev.tributary.state.link.FieldWeights;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Weighs an agreement as Fellegi and Sunter do, with three additions: a value counts by its frequency, a field counts
 * less after one that it depends on, and a match competes with kin as well as with strangers.
 */
final class Scorer {
    private final LinkRole[] roles;
    private final double[][] m;
    private final double[][] u;
    private final double[][] impliedBy;
    private final double[][] lostWith;
    private final double[] rare;

    /** By kind of kin and field, how often the value is shared. It is empty for a kind that the fields cannot show. */
    private final double[][] shared;

    Scorer(List<LinkField> fields, List<FieldWeights> weights) {
        roles = fields.stream().map(LinkField::role).toArray(LinkRole[]::new);
        m = table(weights, FieldWeights::m);
        u = table(weights, FieldWeights::u);
        impliedBy = table(weights, FieldWeights::impliedBy);
        lostWith = table(weights, FieldWeights::lostWith);
        rare = weights.stream().mapToDouble(field -> field.values().rare()).toArray();
        shared = Kin.ALL.stream()
                .map(kin -> IntStream.range(0, kin.showsIn(fields) ? roles.length : 0)
                        .mapToDouble(field ->
                                kin.shares(roles[field], weights.get(field).sharedByKin()))
                        .toArray())
                .toArray(double[][]::new);
    }

    Evidence weigh(Agreement agreement, PairPrior prior) {
        Level[] levels = agreement.levels();
        double[] ratios = new double[levels.length];
        double product = prior.odds();
        boolean verifiable = false;
        for (int field = 0; field < levels.length; field++) {
            ratios[field] = levels[field] == Level.MISSING ? 1 : ratio(agreement, field);
            product *= ratios[field];
            verifiable |= roles[field].isUnique() && levels[field] != Level.MISSING;
        }
        double[] kin = new double[shared.length];
        for (int kind = 0; kind < kin.length; kind++) {
            if (shared[kind].length > 0) {
                double expected = Math.max(
                        prior.kin().get(kind), verifiable || prior.counted() ? 0 : LinkParameters.KINSHIP.unverified());
                kin[kind] = expected * kinRatio(kind, levels, ratios);
            }
        }
        return new Evidence(ratios, 1 / product, kin, verifiable);
    }

    private double ratio(Agreement agreement, int field) {
        Level[] levels = agreement.levels();
        Level level = levels[field];
        double ofMatches = m[field][level.index()];
        double byChance = chance(agreement, field, ofMatches);
        double implied = 0;
        double lost = 0;
        for (int earlier = 0; earlier < field; earlier++) {
            if (levels[earlier].agrees()) {
                implied = Math.max(implied, impliedBy[field][earlier]);
            } else if (levels[earlier].differs()) {
                lost = Math.max(lost, lostWith[field][earlier]);
            }
        }
        return (lost * byChance + (1 - lost) * ofMatches) / (implied * ofMatches + (1 - implied) * byChance);
    }

    /** The probability of the field's level between strangers, given how common the two values are. */
    private double chance(Agreement agreement, int field, double ofMatches) {
        Level level = agreement.levels()[field];
        if (level == Level.EXACT) {
            return agreement.commoner()[field];
        }
        double chance = u[field][level.index()];
        if (level == Level.DIFFERENT) {
            return Math.max(chance, ofMatches);
        }
        if (level == Level.SLIP && roles[field].isPersonName() && agreement.rarer()[field] > (float) rare[field]) {
            // Mark and Mary are both names that people have, so one is seldom a slip for the other.
            chance = Math.max(
                    chance,
                    Math.min(
                            ofMatches,
                            LinkParameters.KINSHIP.misspellings() * agreement.rarer()[field]));
        }
        // Nearly equal is never worth more than equal.
        return Math.max(chance, ofMatches * agreement.commoner()[field] / Math.max(ofMatches, m[field][0]));
    }

    /** How many times likelier the levels are for a kind of kin than for a match. */
    private double kinRatio(int kind, Level[] levels, double[] ratios) {
        double product = 1;
        for (int field = 0; field < levels.length; field++) {
            Level level = levels[field];
            if (level != Level.MISSING) {
                double own = 1 / ratios[field];
                boolean alike = kind == Kin.TWIN.index()
                        && (roles[field] == LinkRole.GIVEN_NAME
                                || roles[field] == LinkRole.IDENTIFIER
                                || roles[field] == LinkRole.RECORD_NUMBER);
                if (alike && level != Level.EXACT && level != Level.VARIANT && level != Level.DIFFERENT) {
                    // Twins are often named alike, and numbered one after the other.
                    own = Math.max(
                            own,
                            (roles[field].isUnique()
                                            ? LinkParameters.KINSHIP.similarNumbers()
                                            : LinkParameters.KINSHIP.similarNames())
                                    / m[field][level.index()]);
                }
                if (roles[field] == LinkRole.NAME && (level == Level.PARTIAL || level == Level.FAINT)) {
                    // Related things have some words of their names in common.
                    own = Math.max(own, LinkParameters.KINSHIP.sharedWords() / m[field][level.index()]);
                }
                product *= shared[kind][field] + (1 - shared[kind][field]) * own;
            }
        }
        return product;
    }

    private static double[][] table(List<FieldWeights> weights, Function<FieldWeights, List<Double>> column) {
        return weights.stream()
                .map(field -> column.apply(field).stream()
                        .mapToDouble(Double::doubleValue)
                        .toArray())
                .toArray(double[][]::new);
    }
}
