package dev.tributary.operators.link;

import static java.util.Objects.requireNonNull;

import dev.tributary.state.link.LinkField;
import dev.tributary.state.link.LinkRole;
import dev.tributary.state.row.RowPair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a judgement in words, and in bits for each column. It quotes no value. */
final class LinkWording {
    private LinkWording() {}

    static Link link(
            List<LinkField> fields,
            RowPair pair,
            Grade grade,
            Judgement judgement,
            double score,
            @Nullable String reason) {
        Map<String, Double> shares = new LinkedHashMap<>();
        Map<String, List<String>> byLevel = new LinkedHashMap<>();
        Stream.of("Equal", "Similar", "Different").forEach(word -> byLevel.put(word, new ArrayList<>()));
        double weight = 0;
        for (int field = 0; field < fields.size(); field++) {
            Level level = judgement.agreement().levels()[field];
            if (level != Level.MISSING) {
                String name = fields.get(field).name();
                double bits =
                        Math.round(100 * StrictMath.log(judgement.evidence().ratios()[field]) / StrictMath.log(2))
                                / 100.0;
                shares.merge(column(fields.get(field)), bits, Double::sum);
                weight += bits;
                requireNonNull(byLevel.get(level == Level.EXACT ? "Equal" : level.differs() ? "Different" : "Similar"))
                        .add(name);
            }
        }
        List<String> sentences = new ArrayList<>();
        byLevel.forEach((word, names) -> {
            if (!names.isEmpty()) {
                sentences.add(word + ": " + String.join(", ", names) + ".");
            }
        });
        if (grade == Grade.POSSIBLE) {
            sentences.add("Not linked, because " + (reason != null ? reason : doubt(fields, judgement)) + ".");
        } else if (reason != null) {
            sentences.add("Linked, because " + reason + ".");
        }
        return new Link(pair, grade, score, Math.round(100 * weight) / 100.0, shares, String.join(" ", sentences));
    }

    /** The parts of a full name share their column's bits. */
    private static String column(LinkField field) {
        String part = " (" + field.role().label() + ")";
        return field.name().endsWith(part)
                ? field.name().substring(0, field.name().length() - part.length())
                : field.name();
    }

    private static String doubt(List<LinkField> fields, Judgement judgement) {
        Evidence evidence = judgement.evidence();
        Kin likeliest = Collections.max(Kin.ALL, Comparator.comparingDouble(kin -> evidence.kin()[kin.index()]));
        if (evidence.kin()[likeliest.index()]
                <= evidence.strangers() / judgement.prior().scarcity()) {
            return "too little agrees to rule out chance";
        }
        return "they may be "
                + (FieldReader.position(fields, LinkRole.GIVEN_NAME) >= 0
                        ? likeliest.label
                        : "related but not the same");
    }
}
