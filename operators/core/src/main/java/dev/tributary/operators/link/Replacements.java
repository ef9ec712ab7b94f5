package dev.tributary.operators.link;

import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the fields in which a table often has an altogether wrong value. It asks only pairs that other fields prove to
 * be one entity, and no weights, so that twins and namesakes cannot pass for errors.
 */
final class Replacements {
    private final List<LinkField> fields;
    private final List<String> identities;
    private final boolean confirmable;

    /** @param identities the names of the fields that the user vouches for */
    Replacements(List<LinkField> fields, List<String> identities) {
        this.fields = fields;
        this.identities = identities;
        confirmable = FieldReader.position(fields, LinkRole.GIVEN_NAME) >= 0
                && fields.stream().anyMatch(field -> isContact(field.role()));
    }

    /** The positions of those fields, as similar pairs show them. */
    List<Integer> among(List<TrainingPair> similar, SourcePriors priors) {
        List<Level[]> pairs = similar.stream()
                .map(pair -> priors.of(pair.sources).mask(pair.levels))
                .toList();
        List<Level[]> peers = similar.stream()
                .filter(this::areOfOneNameAndGeneration)
                .map(pair -> pair.levels)
                .toList();
        List<Level[]> identified = pairs.stream()
                .filter(levels -> Conflicts.anyEqual(fields, levels, LinkRole::isUnique))
                .toList();
        List<Level[]> alike = pairs.stream().filter(this::areAlikeBeyondKin).toList();
        return IntStream.range(0, fields.size())
                .filter(field -> !identities.contains(fields.get(field).name()))
                .filter(field -> switch (fields.get(field).role()) {
                    case IDENTIFIER, RECORD_NUMBER, SEX ->
                        oftenDiffer(
                                alike.stream()
                                        .filter(levels -> isOnlyDoubt(levels, field))
                                        .toList(),
                                field);
                    case GIVEN_NAME -> oftenDiffer(identified, field);
                    case BIRTH_DATE -> oftenDiffer(identified, field) || oftenDiffer(peers, field);
                    default -> false;
                })
                .boxed()
                .toList();
    }

    /** Twins differ in the given name, a parent and a child in the birth date, and namesakes in where they live. */
    private boolean areAlikeBeyondKin(Level[] levels) {
        return IntStream.range(0, levels.length)
                        .allMatch(field -> switch (fields.get(field).role()) {
                            case GIVEN_NAME, BIRTH_DATE, NAME -> levels[field] == Level.EXACT;
                            case FAMILY_NAME -> !levels[field].differs();
                            default -> true;
                        })
                && (!confirmable || Conflicts.anyEqual(fields, levels, Replacements::isContact));
    }

    /** Another identifier and another sex do not vouch for each other. */
    private boolean isOnlyDoubt(Level[] levels, int field) {
        boolean sex = fields.get(field).role() == LinkRole.SEX;
        return IntStream.range(0, levels.length)
                .filter(other -> levels[other] == Level.DIFFERENT)
                .mapToObj(other -> fields.get(other).role())
                .noneMatch(role -> sex ? Conflicts.isIdentifier(role) : role == LinkRole.SEX);
    }

    /** Two who agree in all but the birth date, and are too close in age to be a parent and a child. */
    private boolean areOfOneNameAndGeneration(TrainingPair pair) {
        int birth = FieldReader.position(fields, LinkRole.BIRTH_DATE);
        String one = birth < 0 || fields.get(birth).hashed() ? null : pair.a.value(birth);
        String other = one == null ? null : pair.b.value(birth);
        return one != null
                && other != null
                && !LinkDates.areGenerationApart(one, other)
                && Conflicts.anyEqual(fields, pair.levels, LinkRole.GIVEN_NAME::equals)
                && Conflicts.anyEqual(fields, pair.levels, confirmable ? Replacements::isContact : LinkRole::isAddress)
                && IntStream.range(0, fields.size()).noneMatch(field -> field != birth && pair.levels[field].differs());
    }

    private static boolean isContact(LinkRole role) {
        return Conflicts.isPrivate(role) && !Conflicts.isIdentifier(role);
    }

    private static boolean oftenDiffer(List<Level[]> pairs, int field) {
        long compared =
                pairs.stream().filter(levels -> levels[field] != Level.MISSING).count();
        long different =
                pairs.stream().filter(levels -> levels[field].differs()).count();
        return different
                >= Math.max(LinkParameters.FITTING.telling(), LinkParameters.KINSHIP.oftenReplaced() * compared);
    }
}
