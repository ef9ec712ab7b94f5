package dev.tributary.jobs.cli;

import dev.tributary.jobs.pipeline.RemovedFiles;
import dev.tributary.jobs.terminal.Terminal;
import dev.tributary.operators.warehouse.postgres.ledger.Requests;
import dev.tributary.state.change.Request;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "retract",
        description = "Removes the rows of files that have left their folder. Without a PATH, lists those files.")
final class RetractCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private WarehouseArguments loaded;

    @Parameters(index = "1..*", paramLabel = "PATH", description = "A removed file, as the column _file names it.")
    private List<String> paths = new ArrayList<>();

    @Override
    public Integer call() throws Exception {
        PrintWriter out = spec.commandLine().getOut();
        return loaded.use((pipeline, destination, connection, job) -> {
            List<RemovedFiles.Loaded> all = RemovedFiles.loaded(pipeline, destination);
            List<RemovedFiles.Loaded> files = paths.isEmpty()
                    ? all.stream()
                            .filter(file -> RemovedFiles.isRemoved(pipeline, file))
                            .toList()
                    : paths.stream()
                            .flatMap(path -> RemovedFiles.named(pipeline, all, path).stream())
                            .distinct()
                            .toList();
            files.forEach(file -> out.println(Terminal.line(
                    String.format(Locale.ROOT, "%s: %,d rows of %s", file.file(), file.rows(), file.table()))));
            if (paths.isEmpty()) {
                out.println(
                        files.isEmpty()
                                ? "No removed file has rows in the warehouse."
                                : "Name the files whose rows are to go.");
                return ExitCode.OK;
            }
            long request = Requests.retract(
                    connection,
                    pipeline.name(),
                    files.stream()
                            .map(file -> new Request.Retraction(file.table(), file.file()))
                            .toList());
            if (job.exists()) {
                job.await(request);
                out.println("These rows are removed.");
            } else {
                out.println("No job is running. The next run removes these rows.");
            }
            return ExitCode.OK;
        });
    }
}
