package dev.tributary.operators.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The words and signs of an expression whose brackets pair up. */
record Tokens(List<String> all) {
    /** A token in lower case, or nothing beyond the ends. */
    String at(int i) {
        return i < 0 || i >= all.size() ? "" : all.get(i).toLowerCase(Locale.ROOT);
    }

    /** The conditions that {@code and} joins at the top level, each in brackets. */
    List<String> conjuncts() {
        if (isBracketed()) {
            return slice(1, all.size() - 1).conjuncts();
        }
        List<Tokens> parts = split("and");
        return parts.size() == 1 || hasAny(Set.of("or"))
                ? List.of("(" + text() + ")")
                : parts.stream().flatMap(part -> part.conjuncts().stream()).toList();
    }

    /** Whether the column at {@code i} is tested with {@code is null} or {@code is distinct from}, or is an argument of {@code coalesce}. */
    boolean guards(int i) {
        if (at(i + 1).equals("is") && Set.of("null", "distinct").contains(at(i + 2))) {
            return true;
        }
        int open = i;
        for (int depth = 0; depth >= 0 && open > 0; ) {
            open--;
            depth += at(open).equals(")") ? 1 : at(open).equals("(") ? -1 : 0;
        }
        return at(open - 1).equals("coalesce");
    }

    /** The parts between a word or a sign at the top level. The {@code and} of a {@code between} parts nothing. */
    List<Tokens> split(String separator) {
        List<Tokens> parts = new ArrayList<>();
        int start = 0;
        boolean between = false;
        for (int i : outermost()) {
            if (at(i).equals(separator) && !(between && separator.equals("and"))) {
                parts.add(slice(start, i));
                start = i + 1;
            }
            between = at(i).equals("between") || (between && !at(i).equals("and"));
        }
        parts.add(slice(start, all.size()));
        return parts;
    }

    /** Whether one pair of brackets holds all the rest. */
    boolean isBracketed() {
        return at(0).equals("(") && outermost().size() == 1;
    }

    /** Whether one of these stands at the top level. */
    boolean hasAny(Set<String> words) {
        return outermost().stream().map(this::at).anyMatch(words::contains);
    }

    Tokens from(int start) {
        return slice(start, all.size());
    }

    String text() {
        return String.join(" ", all);
    }

    /** The places of the tokens outside any brackets or {@code case}, and of those that open one. */
    private List<Integer> outermost() {
        List<Integer> outer = new ArrayList<>();
        int depth = 0;
        for (int i = 0; i < all.size(); i++) {
            if (depth == 0) {
                outer.add(i);
            }
            depth += switch (at(i)) {
                case "(", "case" -> 1;
                case ")", "end" -> -1;
                default -> 0;
            };
        }
        return outer;
    }

    Tokens slice(int from, int to) {
        return new Tokens(all.subList(from, to));
    }
}
