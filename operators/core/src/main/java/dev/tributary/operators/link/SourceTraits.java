package dev.tributary.operators.link;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.tributary.state.link.FieldWeights;
import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import dev.tributary.state.link.LinkSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What the matches of a fit show about the sources. */
final class SourceTraits {
    private static final LinkParameters.Fitting FITTING = LinkParameters.FITTING;

    private SourceTraits() {}

    /**
     * Says of each source whether it holds duplicates. Different things often look alike, as a journal's editorials do,
     * so beside other sources only rows that agree in all fields count for things, and more of them are needed.
     */
    static List<LinkSource> duplicates(
            List<LinkSource> sources, List<TrainingPair> pairs, double rate, List<LinkField> fields) {
        boolean cautious = sources.size() > 1 && FieldReader.position(fields, LinkRole.GIVEN_NAME) < 0;
        Map<String, Map<Integer, Double>> repeated = new HashMap<>();
        for (TrainingPair pair : pairs) {
            if (pair.isWithinSource() && (cautious ? agreesThroughout(pair, fields) : pair.isLinked())) {
                repeated.computeIfAbsent(pair.a.id().source(), any -> new TreeMap<>())
                        .merge(pair.second, pair.weight, Math::max);
            }
        }
        double least = cautious ? FITTING.duplicateThings() : FITTING.duplicatePeople();
        return sources.stream()
                .map(source -> {
                    double rows = repeated.getOrDefault(source.name(), Map.of()).values().stream()
                            .mapToDouble(Double::doubleValue)
                            .sum();
                    boolean alone = sources.size() == 1 && rows > 0;
                    return new LinkSource(source.name(), source.rows(), alone || rows / rate > least * source.rows());
                })
                .toList();
    }

    /**
     * Where there are no matches, the likeliest stand-ins are strangers of one age with one fashionable given name. They
     * seldom have both the birth date and the family name in common, as real matches mostly do.
     */
    static boolean haveDrifted(List<LinkField> fields, List<FieldWeights> weights) {
        int birth = FieldReader.position(fields, LinkRole.BIRTH_DATE);
        int family = FieldReader.position(fields, LinkRole.FAMILY_NAME);
        return birth >= 0
                && family >= 0
                && weights.get(birth).m().get(Level.EXACT.index())
                                * (1 - weights.get(family).m().get(Level.DIFFERENT.index()))
                        < LinkParameters.PRIORS.leastIntact();
    }

    private static boolean agreesThroughout(TrainingPair pair, List<LinkField> fields) {
        return IntStream.range(0, fields.size())
                .allMatch(field -> pair.levels[field].compareTo(Level.SLIP) <= 0
                        || fields.get(field).role() == LinkRole.RECORD_NUMBER
                        || (pair.levels[field] == Level.MISSING
                                && fields.get(field).role() != LinkRole.NAME));
    }

    /** By the number of two sources, the fields in which their matches agree no more often than strangers do. */
    static Map<Integer, List<Integer>> ignored(List<TrainingPair> pairs, List<LinkField> fields, Strangers strangers) {
        Map<Integer, List<TrainingPair>> bySources = pairs.stream().collect(groupingBy(pair -> pair.sources));
        Map<Integer, List<Integer>> ignored = new HashMap<>();
        bySources.keySet().forEach(sources -> ignored.put(sources, new ArrayList<>()));
        for (int field = 0; field < fields.size(); field++) {
            LinkRole role = fields.get(field).role();
            if (role.isLasting() || role == LinkRole.FAMILY_NAME || role == LinkRole.SUFFIX) {
                continue;
            }
            boolean numbers = role == LinkRole.RECORD_NUMBER;
            double least = numbers
                    ? FITTING.sharedNumbers()
                    : Math.min(strangers.anyAgreement(field) + FITTING.aboveChance(), 1 - FITTING.sharedNumbers());
            for (Map.Entry<Integer, List<TrainingPair>> sources : bySources.entrySet()) {
                int compared = 0;
                int agreed = 0;
                for (TrainingPair pair : sources.getValue()) {
                    Level level = pair.isLinked() ? pair.levels[field] : Level.MISSING;
                    compared += level == Level.MISSING ? 0 : 1;
                    agreed += level.compareTo(numbers ? Level.EXACT : Level.FAINT) <= 0 ? 1 : 0;
                }
                // Only different sources can code a value differently.
                boolean telling = compared >= FITTING.telling()
                        && !sources.getValue().get(0).isWithinSource();
                if (numbers ? agreed <= least * compared : telling && agreed < least * compared) {
                    requireNonNull(ignored.get(sources.getKey())).add(field);
                }
            }
        }
        return ignored;
    }

    /**
     * Whether the matches differ in who they name far more often than in their other columns. Slips of the hand fall on
     * all columns alike, so such pairs may be different people whose records were copied from one another.
     */
    static boolean haveLookAlikes(List<TrainingPair> pairs, List<LinkField> fields, List<FieldWeights> weights) {
        Safeguards safeguards = new Safeguards(fields, weights, 0, false);
        List<Level[]> matches = pairs.stream()
                .filter(TrainingPair::isLinked)
                .map(pair -> pair.levels)
                .toList();
        int birth = FieldReader.position(fields, LinkRole.BIRTH_DATE);
        if (!safeguards.concernPeople() || birth < 0) {
            return false;
        }
        List<Level[]> dated = matches.stream()
                .filter(levels -> levels[birth] != Level.MISSING)
                .toList();
        double[] slips = IntStream.range(0, fields.size())
                .filter(field -> fields.get(field).role().isAddress())
                .mapToObj(field -> dated.stream()
                        .filter(levels -> levels[field] != Level.MISSING)
                        .mapToInt(levels -> levels[field] == Level.EXACT ? 0 : 1)
                        .average())
                .flatMapToDouble(OptionalDouble::stream)
                .sorted()
                .toArray();
        return dated.size() >= LinkParameters.PRIORS.strength() * FITTING.telling()
                && slips.length >= 3
                && slips[slips.length / 2] <= FITTING.cleanColumns()
                && dated.stream().filter(safeguards::isDoubtful).count() >= FITTING.lookAlikes() * dated.size();
    }
}
