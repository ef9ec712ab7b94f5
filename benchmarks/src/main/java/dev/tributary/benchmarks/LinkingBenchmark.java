package dev.tributary.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tributary.jobs.cli.LinkInput;
import dev.tributary.operators.link.BatchLinker;
import dev.tributary.operators.link.Grade;
import dev.tributary.operators.link.Resolution;
import dev.tributary.operators.source.files.CsvTable;
import dev.tributary.state.change.SourceColumn;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.LinkRow;
import dev.tributary.state.row.RowId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "linking", description = "Runs link on every labelled set, and scores it beside Splink's best.")
final class LinkingBenchmark implements Callable<Integer> {
    @Parameters(
            paramLabel = "DATA",
            description = "Has linkage/SET, each with its sources and truth.csv, and linkage/peers.tsv.")
    private Path data;

    @Option(names = "--set", paramLabel = "SET", description = "Run only this set.")
    private List<String> sets = List.of();

    @Option(names = "--models", description = "Print what each model compares too.")
    private boolean models;

    /** Counts of pairs of rows. */
    private record Score(long found, long right, long truth) {
        double f1() {
            return found + truth == 0 ? 1 : 2.0 * right / (found + truth);
        }
    }

    @Override
    public Integer call() throws IOException {
        Path root = data.resolve("linkage");
        Map<String, Double> peers = bestOfSplink(root.resolve("peers.tsv"));
        System.out.printf(
                Locale.ROOT,
                "%-16s %7s %9s %7s %7s %7s %6s %8s %7s%n",
                "set",
                "rows",
                "precision",
                "recall",
                "F1",
                "Splink",
                "false",
                "possible",
                "seconds");
        double errors = 0;
        double peerErrors = 0;
        for (Path set : list(root, folder -> Files.exists(folder.resolve("truth.csv")))) {
            String name = set.getFileName().toString();
            if (sets.isEmpty() || sets.contains(name)) {
                double peer = peers.getOrDefault(name, Double.NaN);
                errors += 1 - run(set, peer).f1();
                peerErrors += 1 - peer;
            }
        }
        System.out.printf(
                Locale.ROOT,
                "Sum of errors (1 - F1): %.4f, which is %.2f of Splink's %.4f.%n",
                errors,
                errors / peerErrors,
                peerErrors);
        return 0;
    }

    private Score run(Path set, double peer) throws IOException {
        long start = System.nanoTime();
        LinkInput input =
                LinkInput.read(list(set, file -> file.getFileName().toString().matches("(?!truth).*\\.csv")), "id");
        LinkModel model = input.fit();
        Resolution resolution = BatchLinker.link(model, input.rows(), List.of(), List.of());
        double seconds = (System.nanoTime() - start) / 1e9;

        Path probes = set.resolve("truth_pairs.csv");
        Map<RowId, Integer> entities = resolution.numbers();
        Score score = Files.exists(probes)
                ? scoreProbes(probes, input, (probe, indexed) -> isLinkedAlone(model, input, probe, indexed))
                : scoreEntities(set.resolve("truth.csv"), entities);
        print(set.getFileName().toString(), input, score, peer, resolution, seconds);
        if (Files.exists(probes)) {
            Score atOnce = scoreProbes(
                    probes, input, (probe, indexed) -> Objects.equals(entities.get(probe.id()), entities.get(indexed)));
            print("  all at once", input, atOnce, peer, resolution, seconds);
        }
        if (models) {
            System.out.println("  " + model.summary());
        }
        return score;
    }

    private static void print(
            String name, LinkInput input, Score score, double peer, Resolution resolution, double seconds) {
        System.out.printf(
                Locale.ROOT,
                "%-16s %7d %9.4f %7.4f %7.4f %7.4f %6d %8d %7.1f%n",
                name,
                input.rows().size(),
                score.found() == 0 ? 1 : (double) score.right() / score.found(),
                score.truth() == 0 ? 1 : (double) score.right() / score.truth(),
                score.f1(),
                peer,
                score.found() - score.right(),
                resolution.links().stream()
                        .filter(link -> link.grade() == Grade.POSSIBLE)
                        .count(),
                seconds);
    }

    /** Scores all pairs within the entities. */
    private static Score scoreEntities(Path truth, Map<RowId, Integer> entities) {
        List<Map<String, String>> rows = records(truth);
        Function<Map<String, String>, Object> found =
                row -> requireNonNull(entities.get(new RowId(field(row, "source"), field(row, "id"))));
        Function<Map<String, String>, Object> real = row -> field(row, "entity");
        return new Score(
                pairs(rows, found), pairs(rows, row -> List.of(found.apply(row), real.apply(row))), pairs(rows, real));
    }

    /** Scores only the graded pairs of a probe and an indexed row, and leaves out those that are graded as possible. */
    private static Score scoreProbes(Path truth, LinkInput input, BiPredicate<LinkRow, RowId> linked) {
        Map<String, LinkRow> byId =
                input.rows().stream().collect(toMap(row -> row.id().key(), row -> row));
        Multiset<String> graded = HashMultiset.create();
        Multiset<String> found = HashMultiset.create();
        for (Map<String, String> pair : records(truth)) {
            String grade = field(pair, "expected");
            graded.add(grade);
            if (linked.test(
                    requireNonNull(byId.get(field(pair, "incoming_id"))),
                    requireNonNull(byId.get(field(pair, "index_id"))).id())) {
                found.add(grade);
            }
        }
        return new Score(
                (long) found.count("match") + found.count("no_match"), found.count("match"), graded.count("match"));
    }

    /** Links one probe with the whole index, and without the other probes, which are near copies of it. */
    private static boolean isLinkedAlone(LinkModel model, LinkInput input, LinkRow probe, RowId indexed) {
        List<LinkRow> rows = input.rows().stream()
                .filter(row -> row.equals(probe) || row.id().source().equals(indexed.source()))
                .toList();
        Map<RowId, Integer> entities =
                BatchLinker.link(model, rows, List.of(), List.of()).numbers();
        return Objects.equals(entities.get(probe.id()), entities.get(indexed));
    }

    private static long pairs(List<Map<String, String>> rows, Function<Map<String, String>, Object> group) {
        return rows.stream().collect(groupingBy(group, counting())).values().stream()
                .mapToLong(size -> size * (size - 1) / 2)
                .sum();
    }

    /** By set, the highest F1 of any of Splink's configurations, by links or by clusters. */
    private static Map<String, Double> bestOfSplink(Path peers) {
        Map<String, Double> best = new HashMap<>();
        for (Map<String, String> run : Files.exists(peers) ? records(peers) : List.<Map<String, String>>of()) {
            if (field(run, "config").startsWith("splink")) {
                Stream.of(field(run, "link_f1"), field(run, "cluster_f1"))
                        .filter(f1 -> !f1.isEmpty())
                        .forEach(f1 -> best.merge(field(run, "set"), Double.valueOf(f1), Math::max));
            }
        }
        return best;
    }

    private static List<Map<String, String>> records(Path file) {
        CsvTable table = CsvTable.read(file);
        List<SourceColumn> columns = table.schema().columns();
        return table.rows().stream()
                .map(cells -> IntStream.range(0, columns.size())
                        .boxed()
                        .collect(toMap(
                                i -> columns.get(i).name(),
                                i -> Strings.nullToEmpty(cells.values().get(i)))))
                .toList();
    }

    private static String field(Map<String, String> row, String name) {
        return requireNonNull(row.get(name), name);
    }

    private static List<Path> list(Path folder, Predicate<Path> wanted) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(wanted).sorted().toList();
        }
    }
}
