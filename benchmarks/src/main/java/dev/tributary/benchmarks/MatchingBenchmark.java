package dev.tributary.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import dev.tributary.operators.match.TableMatch;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.io.FileUtils;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.matching.HopcroftKarpMaximumCardinalityBipartiteMatching;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "matching", description = "Runs match on every labelled case, and scores it against the truth.")
final class MatchingBenchmark implements Callable<Integer> {
    @Parameters(
            paramLabel = "DATA",
            description = "Has matching/SET/CASE, each with source.csv, target.csv and truth.csv.")
    private Path data;

    @Option(names = "--set", paramLabel = "SET", description = "Run only this set, and not the near misses.")
    private List<String> sets = List.of();

    @Option(names = "--names-only", description = "Do not pass on the descriptions that a case has.")
    private boolean namesOnly;

    @Option(names = "--cases", description = "Print each case too.")
    private boolean cases;

    @Option(names = "--pairs", description = "Print each pair too, with its status and reason.")
    private boolean pairs;

    /**
     * The outcome of one case, without its ambiguous pairs.
     *
     * @param possible the size of the largest one-to-one subset of the truth
     * @param recall of the source columns that have a true partner, the share with one among their candidates
     */
    private record Score(int found, int right, int accepted, int acceptedRight, int possible, double recall) {
        double f1() {
            return found + possible == 0 ? 1 : 2.0 * right / (found + possible);
        }
    }

    @Override
    public Integer call() throws IOException {
        List<Score> all = new ArrayList<>();
        for (Path set : folders(data.resolve("matching"))) {
            if (!sets.isEmpty() && !sets.contains(set.getFileName().toString())) {
                continue;
            }
            List<Score> scores = new ArrayList<>();
            for (Path folder : folders(set)) {
                if (Files.exists(folder.resolve("truth.csv"))) {
                    Score score = score(folder);
                    scores.add(score);
                    if (cases) {
                        print("  " + folder.getFileName(), List.of(score));
                    }
                }
            }
            print(set.getFileName() + " (" + scores.size() + " cases)", scores);
            all.addAll(scores);
        }
        int accepted = all.stream().mapToInt(Score::accepted).sum();
        int right = all.stream().mapToInt(Score::acceptedRight).sum();
        System.out.printf(
                Locale.ROOT,
                "Accepted pairs: %d right of %d, precision %.3f%n",
                right,
                accepted,
                accepted == 0 ? 1 : (double) right / accepted);
        if (sets.isEmpty()) {
            nearMisses();
        }
        return 0;
    }

    private static void nearMisses() throws IOException {
        Path folder = Files.createTempDirectory("tributary-benchmark");
        try {
            List<NearMiss> all = NearMiss.all();
            int merged = 0;
            int accepted = 0;
            for (NearMiss miss : all) {
                TableMatch match = miss.match(folder);
                merged += match.decision().equals("merge") ? 1 : 0;
                if (miss.acceptedIn(match)) {
                    accepted++;
                    System.out.println("  Accepted: " + miss.source() + " into " + miss.target());
                }
            }
            System.out.println("Near misses, model-labelled: " + accepted + " of " + all.size()
                    + " accepted; the tables merge for " + merged);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private static void print(String name, List<Score> scores) {
        int right = scores.stream().mapToInt(Score::acceptedRight).sum();
        int possible = scores.stream().mapToInt(Score::possible).sum();
        System.out.printf(
                Locale.ROOT,
                "%-48s F1 %.3f; recall among the best five %.3f; accepted %d of %d true pairs (%.0f%%), and %d others%n",
                name,
                scores.stream().mapToDouble(Score::f1).average().orElse(0),
                scores.stream().mapToDouble(Score::recall).average().orElse(0),
                right,
                possible,
                100.0 * right / Math.max(1, possible),
                scores.stream().mapToInt(Score::accepted).sum() - right);
    }

    private Score score(Path folder) throws IOException {
        Set<List<String>> ambiguous = Set.copyOf(rows(folder.resolve("ambiguous.csv")));
        Set<List<String>> truth = Sets.difference(Set.copyOf(rows(folder.resolve("truth.csv"))), ambiguous);
        TableMatch match = match(folder);
        Set<List<String>> found = new HashSet<>();
        Set<List<String>> accepted = new HashSet<>();
        for (TableMatch.ColumnPair pair : match.pairs()) {
            List<String> names = List.of(pair.source(), pair.target());
            if (!ambiguous.contains(names)) {
                found.add(names);
                if (pairs) {
                    System.out.println("    " + folder.getFileName() + " " + names + " " + truth.contains(names) + " "
                            + pair.status() + " " + pair.score() + ": " + pair.why());
                }
                if (pair.status().equals("accepted")) {
                    accepted.add(names);
                }
            }
        }
        return new Score(
                found.size(),
                Sets.intersection(found, truth).size(),
                accepted.size(),
                Sets.intersection(accepted, truth).size(),
                largestOneToOne(truth),
                recall(match, truth));
    }

    private TableMatch match(Path folder) {
        List<Object> command = new ArrayList<>(
                List.of("match", folder.resolve("source.csv"), folder.resolve("target.csv"), "--candidates=5"));
        for (String side : List.of("source", "target")) {
            Path dictionary = folder.resolve(side + "_dictionary.csv");
            if (!namesOnly && Files.exists(dictionary)) {
                command.add("--" + side + "-descriptions=" + dictionary);
            }
        }
        return Json.read(Workbench.command(command.toArray()), TableMatch.class);
    }

    private static double recall(TableMatch match, Set<List<String>> truth) {
        return truth.stream()
                .map(pair -> pair.get(0))
                .distinct()
                .mapToInt(source -> match.candidates().getOrDefault(source, List.of()).stream()
                                .anyMatch(choice -> truth.contains(List.of(source, choice.target())))
                        ? 1
                        : 0)
                .average()
                .orElse(1);
    }

    private static int largestOneToOne(Set<List<String>> truth) {
        Graph<String, DefaultEdge> graph = new SimpleGraph<>(DefaultEdge.class);
        truth.forEach(pair -> Graphs.addEdgeWithVertices(graph, "<" + pair.get(0), ">" + pair.get(1)));
        Set<String> sources = Sets.filter(graph.vertexSet(), name -> name.startsWith("<"));
        return new HopcroftKarpMaximumCardinalityBipartiteMatching<>(
                        graph, sources, Sets.difference(graph.vertexSet(), sources))
                .getMatching()
                .getEdges()
                .size();
    }

    /** The rows below a file's header; none if there is no such file. */
    static List<List<String>> rows(Path file) throws IOException {
        if (!Files.exists(file)) {
            return List.of();
        }
        try (CSVParser rows = CSVParser.parse(file, UTF_8, CSVFormat.DEFAULT)) {
            return rows.stream().skip(1).map(row -> List.of(row.values())).toList();
        }
    }

    private static List<Path> folders(Path parent) throws IOException {
        try (Stream<Path> entries = Files.list(parent)) {
            return entries.filter(Files::isDirectory).sorted().toList();
        }
    }
}
