package dev.tributary.jobs.pipeline;

import dev.tributary.operators.settings.Section;
import dev.tributary.operators.settings.Setting;
import dev.tributary.state.rule.Optimization;
import java.util.List;
import java.util.Optional;

/** Reads a table's {@code reduce}, {@code store}, {@code cluster} and {@code layout}. */
final class OptimizationKeys {
    private static final double DEFAULT_KEEP = 0.95;

    /** These read the table's values, or hold further copies of them. */
    private static final List<String> NEED_ALL_COLUMNS =
            List.of("link", "match-on", "dedupe", "series", "history", "rollups");

    private OptimizationKeys() {}

    static Optimization read(Section table) {
        Optional<Setting> core = chosen(table, "store", "all", "core", "reduce");
        for (String key : NEED_ALL_COLUMNS) {
            if (core.isPresent()
                    && table.optional(key)
                            .filter(value -> !value.isBare("false"))
                            .isPresent()) {
                core.get()
                        .report(
                                "\"" + key
                                        + "\" needs every column to be stored. Remove \"store\", and read the view that \"reduce\" makes.");
            }
        }
        boolean layout =
                chosen(table, "layout", "arrival", "cluster", "cluster").isPresent();
        return new Optimization(
                table.optional("reduce")
                        .map(value -> reduce(value, core.isPresent()))
                        .orElse(null),
                table.optional("cluster").map(value -> cluster(value, layout)).orElse(null));
    }

    /** The key's value, if it is the {@code choice} that only an optimizer makes possible. */
    private static Optional<Setting> chosen(Section table, String key, String usual, String choice, String optimizer) {
        Optional<Setting> chosen = table.optional(key)
                .filter(value -> value.oneOf(List.of(usual, choice))
                        .filter(choice::equals)
                        .isPresent());
        if (table.optional(optimizer).isEmpty()) {
            chosen.ifPresent(
                    value -> value.report("\"" + key + ": " + choice + "\" needs the table's \"" + optimizer + "\"."));
        }
        return chosen;
    }

    private static Optimization.Reduce reduce(Setting value, boolean storeCore) {
        Section section = new Section(value, "\"reduce\"");
        double keep = section.optional("keep")
                .flatMap(share -> share.parse(
                        "a share above 0 and up to 1, such as 0.95",
                        text -> new Optimization.Reduce(Double.parseDouble(text)).keep()))
                .orElse(DEFAULT_KEEP);
        List<String> always = section.optional("always").map(Setting::items).orElse(List.of()).stream()
                .flatMap(item -> item.text().stream())
                .toList();
        section.optional("store").ifPresent(OptimizationKeys::misplaced);
        section.finish();
        return new Optimization.Reduce(keep, always, storeCore);
    }

    private static Optimization.Cluster cluster(Setting value, boolean layout) {
        Section section = new Section(value, "\"cluster\"");
        Optional<Optimization.Cluster> cluster = section.optional("k")
                .flatMap(k -> k.parse(
                        "auto or a whole number from 1",
                        text -> new Optimization.Cluster(text.equals("auto") ? null : Integer.valueOf(text), layout)));
        section.optional("layout").ifPresent(OptimizationKeys::misplaced);
        section.finish();
        return cluster.orElse(new Optimization.Cluster(null, layout));
    }

    private static void misplaced(Setting value) {
        value.report(value.label() + " is a key of the table. Move it out one level.");
    }
}
