package dev.tributary.operators.match;

import com.google.common.base.Strings;
import dev.tributary.operators.profile.Values;
import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds codes that one column writes with a prefix and the other without, as in {@code ICD-E11} and {@code E11}. */
final class PrefixedCodes {
    private PrefixedCodes() {}

    /** The share of one side's codes that the other has without their prefix, less one code for chance. */
    static double containment(ProfiledColumn a, ProfiledColumn b) {
        return a.kind() == Kind.TEXT && b.kind() == Kind.TEXT
                ? Math.max(within(a.values(), b.values()), within(b.values(), a.values()))
                : 0;
    }

    private static double within(Values prefixed, Values plain) {
        List<String> codes = prefixed.spellings();
        if (!prefixed.coded() || codes.size() < 2) {
            return 0;
        }
        // They are sorted, so what the first and the last share, all do.
        int shared =
                Strings.commonPrefix(codes.get(0), codes.get(codes.size() - 1)).length();
        if (shared == 0) {
            return 0;
        }
        Set<String> known = plain.spellings().stream().map(Values::key).collect(Collectors.toSet());
        long most = 0;
        for (int length = 1; length <= shared; length++) {
            int cut = length;
            most = Math.max(
                    most,
                    codes.stream()
                            .map(code -> code.substring(cut))
                            .filter(rest -> telling(rest) && known.contains(Values.key(rest)))
                            .count());
        }
        return most / (codes.size() + 1.0);
    }

    /** Any list may have the codes 1 and 2, or A and B. */
    private static boolean telling(String code) {
        return code.length() > 1 && code.chars().anyMatch(Character::isLetter);
    }
}
