package dev.tributary.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.tributary.jobs.plan.PlanReport;
import dev.tributary.operators.match.Suggestion;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "merging",
        description = "Plans the clinical tables as separate sources, and measures the overlap left.")
final class MergingBenchmark implements Callable<Integer> {
    /** The subjects, by the first word of a table's name. */
    private static final Map<String, String> SUBJECTS = Map.of(
            "heart",
            "heart",
            "cardio",
            "heart",
            "framingham",
            "heart",
            "radial",
            "heart",
            "ckd",
            "kidney",
            "pima",
            "diabetes",
            "lung",
            "lung");

    @Parameters(paramLabel = "DATA", description = "Has matching/clinical, with _tables and concepts.csv.")
    private Path data;

    @Override
    public Integer call() throws IOException {
        Path clinical = data.toAbsolutePath().resolve("matching/clinical");
        List<List<String>> labels = MatchingBenchmark.rows(clinical.resolve("concepts.csv"));
        Map<List<String>, String> concepts = new HashMap<>();
        labels.forEach(row -> concepts.put(List.of(row.get(0), row.get(1).strip()), row.get(2)));
        PlanReport plan = plan(
                clinical,
                labels.stream().map(row -> row.get(0)).distinct().sorted().toList());

        Set<String> pinned = plan.suggestions().stream()
                .filter(each -> each.kind() == Suggestion.Kind.PIN && each.rule() != null)
                .map(Suggestion::source)
                .collect(Collectors.toSet());
        Set<String> guessed = plan.suggestions().stream()
                .filter(each -> each.kind() == Suggestion.Kind.PIN && each.guess())
                .map(Suggestion::source)
                .collect(Collectors.toSet());
        Map<String, SetMultimap<List<String>, String>> ways = new LinkedHashMap<>();
        int mixed = 0;
        for (PlanReport.Table table : plan.tables()) {
            List<String> names =
                    table.sources().stream().map(MergingBenchmark::name).toList();
            Set<String> subjects = names.stream()
                    .map(name -> SUBJECTS.getOrDefault(name.replaceFirst("_.*", ""), name))
                    .collect(Collectors.toSet());
            mixed += subjects.size() > 1 ? 1 : 0;
            System.out.println(subjects + " " + String.join(", ", names));
            for (PlanReport.Source source : table.sources()) {
                for (Decision.Placement placed : source.columns()) {
                    String concept = concepts.getOrDefault(List.of(name(source), placed.source()), "-");
                    String pin = source.table() + "." + placed.source();
                    String proposed = plan.suggestions().stream()
                            .filter(each -> pinned.contains(pin)
                                    && each.kind() == Suggestion.Kind.PIN
                                    && each.source().equals(pin))
                            .map(Suggestion::column)
                            .findFirst()
                            .orElse(placed.column());
                    BiConsumer<String, String> put =
                            (way, column) -> ways.computeIfAbsent(way, any -> LinkedHashMultimap.create())
                                    .put(List.of(table.name(), column), concept);
                    put.accept(
                            "Merged by equal names, in any case",
                            placed.source().toLowerCase(Locale.ROOT));
                    put.accept("As planned", placed.column());
                    put.accept("With the block pasted whole", guessed.contains(pin) ? placed.column() : proposed);
                    put.accept("With its guesses too", proposed);
                }
            }
        }
        System.out.println(plan.tables().size() + " nodes, of which " + mixed + " mix subjects.");
        ways.forEach(MergingBenchmark::overlap);
        return mixed == 0 ? 0 : 1;
    }

    /** {@code columns} has the concepts in each column of each node. */
    private static void overlap(String way, SetMultimap<List<String>, String> columns) {
        Set<List<String>> seen = new HashSet<>();
        int repeats = 0;
        int impure = 0;
        for (List<String> column : columns.keySet()) {
            List<String> sure = columns.get(column).stream()
                    .filter(concept -> !concept.equals("-") && !concept.contains("~"))
                    .toList();
            repeats += !sure.isEmpty() && !seen.add(List.of(column.get(0), sure.get(0))) ? 1 : 0;
            impure += sure.size() > 1 ? 1 : 0;
        }
        int all = columns.keySet().size();
        System.out.printf(
                Locale.ROOT,
                "%-36s %d of %d columns repeat another's concept (%.1f%%); %d hold two concepts%n",
                way + ":",
                repeats,
                all,
                100.0 * repeats / all,
                impure);
    }

    private static String name(PlanReport.Source source) {
        return source.table().substring(0, source.table().indexOf('.'));
    }

    private static PlanReport plan(Path clinical, List<String> tables) throws IOException {
        Path folder = Files.createTempDirectory("tributary-benchmark");
        try {
            String sources = tables.stream()
                    .map(name -> "- {name: " + name + ", type: files, path: "
                            + Json.write(
                                    clinical.resolve("_tables/" + name + ".csv").toString()) + "}\n")
                    .collect(joining());
            Path file = Files.writeString(folder.resolve("clinical.yaml"), "name: clinical\nsources:\n" + sources);
            return Json.read(Workbench.command("plan", "--json", file), PlanReport.class);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }
}
