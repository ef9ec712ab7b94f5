package dev.tributary.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.sun.management.OperatingSystemMXBean;
import dev.tributary.operators.mask.MaskKey;
import dev.tributary.operators.match.Dictionary;
import dev.tributary.operators.match.Redactor;
import dev.tributary.state.change.Change;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.change.SourceSchema;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Revision;
import dev.tributary.state.rule.Rules;
import dev.tributary.state.serializer.Json;
import dev.tributary.state.value.Cells;
import dev.tributary.state.value.ColumnType;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "planning",
        description = "Times sketching and deciding for made-up sources of 300 columns and 1,000 sampled rows.")
final class PlanningBenchmark implements Callable<Integer> {
    private static final Redactor REDACTOR = new Redactor(MaskKey.random());
    private static final int COLUMNS = 300;
    private static final int ROWS = 1000;

    @Option(names = "--sources", split = ",")
    private List<Integer> counts = List.of(20, 200);

    @Option(names = "--subjects", description = "How many kinds of table there are. Those of one kind should merge.")
    private int subjects = 4;

    private final Stopwatch watch = Stopwatch.createUnstarted();
    private long processorNanos;

    @Override
    public Integer call() {
        for (int count : counts) {
            watch.reset();
            processorNanos = 0;
            List<TableProfile> profiles = new ArrayList<>();
            for (int source = 0; source < count; source++) {
                Change.Schema sample = sample(source);
                profiles.add(timed(() -> REDACTOR.profile(sample)));
            }
            double sketching = seconds();
            Catalog catalog = timed(() ->
                    new Dictionary(new Revision(1, new Rules(List.of(), List.of(), List.of()))).admit(profiles));
            System.out.printf(
                    Locale.ROOT,
                    "%d sources: %.1f s (sketching %.1f s; processor time %.1f s). %d tables of %d columns in all; the catalog has %.1f MB.%n",
                    count,
                    seconds(),
                    sketching,
                    processorNanos / 1e9,
                    catalog.tables().size(),
                    catalog.tables().stream()
                            .mapToInt(table -> table.columns().size())
                            .sum(),
                    Json.write(catalog).length() / 1e6);
        }
        return 0;
    }

    private double seconds() {
        return watch.elapsed().toMillis() / 1000.0;
    }

    private <T> T timed(Supplier<T> work) {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        processorNanos -= system.getProcessCpuTime();
        watch.start();
        T result = work.get();
        watch.stop();
        processorNanos += system.getProcessCpuTime();
        return result;
    }

    /** Each source shuffles its subject's columns, and writes each name in full, reordered, without vowels or cut. */
    private Change.Schema sample(int source) {
        Random own = new Random(source);
        Random shared = new Random(-1 - source % subjects);
        List<String> words =
                Stream.generate(() -> word(shared)).distinct().limit(150).toList();
        List<List<String>> names = Stream.generate(() -> shared.ints(0, words.size())
                        .distinct()
                        .limit(3)
                        .sorted()
                        .mapToObj(words::get)
                        .toList())
                .distinct()
                .limit(COLUMNS)
                .toList();
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, COLUMNS).boxed().toList());
        Collections.shuffle(order, own);
        List<ColumnType> types =
                List.of(ColumnType.INTEGER, ColumnType.INTEGER, ColumnType.NUMERIC, ColumnType.TEXT, ColumnType.TEXT);
        Set<String> taken = new HashSet<>();
        List<SourceColumn> columns = order.stream()
                .map(i -> {
                    String name = spell(names.get(i), own.nextInt(4));
                    return SourceColumn.of(taken.add(name) ? name : spell(names.get(i), 0), types.get(i % 5));
                })
                .toList();
        List<Cells> rows = Stream.generate(() -> Cells.of(
                        order.stream().map(i -> value(i, names.get(i), own)).toList()))
                .limit(ROWS)
                .toList();
        return new Change.Schema(SourceSchema.of(new TableId("s" + source, word(own)), columns, null), rows);
    }

    private static String word(Random random) {
        return IntStream.range(0, 3 + random.nextInt(2))
                .mapToObj(i -> "" + "bcdfghklmnprstvz".charAt(random.nextInt(16)) + "aeiou".charAt(random.nextInt(5)))
                .collect(joining());
    }

    private static String spell(List<String> words, int style) {
        return switch (style) {
            case 0 -> String.join("_", words);
            case 1 -> String.join("_", Lists.reverse(words));
            case 2 -> String.join("_", words).replaceAll("[aeiou]", "");
            default -> words.stream().map(word -> word.substring(0, 4)).collect(joining("_"));
        };
    }

    /** A flag, a count, a measure, a category or an id. */
    private static String value(int column, List<String> words, Random random) {
        return switch (column % 5) {
            case 0 -> String.valueOf(random.nextInt(2));
            case 1 -> String.valueOf(column + random.nextInt(20 + column));
            case 2 ->
                BigDecimal.valueOf(Math.round(column * (100 + 20 * random.nextGaussian())), 2)
                        .toPlainString();
            case 3 -> words.get(random.nextInt(words.size()));
            default -> words.get(0) + "-" + random.nextInt(100_000);
        };
    }
}
