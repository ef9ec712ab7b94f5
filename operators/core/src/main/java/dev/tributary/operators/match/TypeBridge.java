package dev.tributary.operators.match;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import dev.tributary.operators.tuning.CodingThresholds;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import dev.tributary.state.value.Notation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.BooleanUtils;

/** A lossless way between two types in which different engines keep the same thing. */
final class TypeBridge {
    private static final CodingThresholds CODING = MatchParameters.DEFAULT.coding();

    private static final ColumnType LIST = new ColumnType(Kind.OTHER, "text[]");
    private static final Splitter ELEMENTS =
            Splitter.on(',').trimResults(CharMatcher.anyOf("{}\"")).omitEmptyStrings();

    private TypeBridge() {}

    /** Whether one holds truth values and the other whole numbers, of which 1 and 0 can stand for them. */
    static boolean truthAndDigits(ProfiledColumn a, ProfiledColumn b) {
        return (a.kind() == Kind.BOOLEAN && b.kind() == Kind.INTEGER)
                || (a.kind() == Kind.INTEGER && b.kind() == Kind.BOOLEAN);
    }

    /** Whether one holds arrays of words, and the other the same words with commas between them. */
    static boolean arrayAndList(ProfiledColumn a, ProfiledColumn b) {
        ProfiledColumn array = a.kind() == Kind.TEXT ? b : a;
        ProfiledColumn list = a.kind() == Kind.TEXT ? a : b;
        if (!array.values().type().equals(LIST) || list.kind() != Kind.TEXT) {
            return false;
        }
        // A file's padding and its ways of writing no value would become elements.
        if (!list.source().notation().equals(Notation.CANONICAL)
                || list.values().forms().stream().anyMatch(value -> value.startsWith("{"))) {
            return false;
        }
        Set<String> listed = elements(list);
        Set<String> known = elements(array);
        return !listed.isEmpty() && Sets.intersection(listed, known).size() >= CODING.sharedElements() * listed.size();
    }

    /** The type of a warehouse column that had {@code type} for its {@code members}, once {@code column} has joined. */
    static ColumnType widen(ColumnType type, List<ProfiledColumn> members, ProfiledColumn column) {
        ColumnType own = column.values().type();
        if (members.stream().anyMatch(member -> truthAndDigits(member, column))) {
            return type.kind() == Kind.BOOLEAN ? own : own.kind() == Kind.BOOLEAN ? type : type.widen(own);
        }
        boolean lists = type.equals(LIST)
                ? members.stream()
                        .anyMatch(member -> arrayAndList(member, column)
                                || (member.table().equals(column.table())
                                        && member.values().type().equals(own)))
                : type.kind() == Kind.TEXT
                        && own.equals(LIST)
                        && members.stream().allMatch(member -> arrayAndList(member, column));
        return lists ? LIST : type.widen(own);
    }

    /** A rule's {@code replacements} for a column of truth values, extended so that it gives 1 and 0. */
    static Map<String, String> toDigits(ProfiledColumn column, Map<String, String> replacements) {
        Map<String, String> digits = new HashMap<>(replacements);
        if (column.source().type().kind() == Kind.BOOLEAN) {
            for (String truth : List.of("t", "f")) {
                if (replacements.keySet().stream()
                        .noneMatch(key -> Objects.equals(BooleanUtils.toBooleanObject(key), truth.equals("t")))) {
                    digits.put(truth, truth);
                }
            }
        }
        digits.replaceAll((value, truth) -> BooleanUtils.toBoolean(truth) ? "1" : "0");
        return digits;
    }

    private static Set<String> elements(ProfiledColumn column) {
        return column.values().spellings().stream()
                .flatMap(ELEMENTS::splitToStream)
                .collect(Collectors.toSet());
    }
}
