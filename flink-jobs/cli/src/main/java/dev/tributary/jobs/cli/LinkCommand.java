package dev.tributary.jobs.cli;

import static java.util.Objects.requireNonNull;

import dev.tributary.jobs.terminal.Terminal;
import dev.tributary.operators.link.BatchLinker;
import dev.tributary.operators.link.Grade;
import dev.tributary.operators.link.Link;
import dev.tributary.operators.link.Resolution;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.row.RowId;
import dev.tributary.state.serializer.Json;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "link",
        description = "Finds the rows of some files that are the same person or thing, and prints them as JSON.")
final class LinkCommand implements Callable<Integer> {
    private record Row(String source, String id, int entity) {}

    private record End(String source, String id) {
        End(RowId row) {
            this(row.source(), row.key());
        }
    }

    private record Possible(End first, End second, double score, String why) {}

    private record Output(List<Row> rows, List<Possible> possible, String model) {}

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Each is a source. Their headers may differ.")
    private List<Path> files;

    @Option(
            names = "--id",
            required = true,
            paramLabel = "COL",
            description = "The column that identifies a row within its file.")
    private String id = "";

    @Option(names = "--json", description = "Accepted as by the other commands. The output is always JSON.")
    void json(boolean unused) {}

    @Override
    public Integer call() {
        LinkInput input = LinkInput.read(files, id);
        input.notes().forEach(note -> spec.commandLine().getErr().println(Terminal.line(note)));
        LinkModel model = input.fit();
        Resolution resolution = BatchLinker.link(model, input.rows(), List.of(), List.of());

        Map<RowId, Integer> entities = resolution.numbers();
        List<Row> rows = input.rows().stream()
                .map(row -> new Row(row.id().source(), row.id().key(), requireNonNull(entities.get(row.id()))))
                .toList();
        List<Possible> possible = resolution.links().stream()
                .filter(link -> link.grade() == Grade.POSSIBLE)
                .sorted(Comparator.comparingDouble(Link::score).reversed())
                .map(link -> new Possible(
                        new End(link.pair().first()), new End(link.pair().second()), link.score(), link.why()))
                .toList();
        spec.commandLine().getOut().println(Terminal.line(Json.write(new Output(rows, possible, model.summary()))));
        return 0;
    }
}
