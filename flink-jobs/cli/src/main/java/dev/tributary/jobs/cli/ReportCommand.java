package dev.tributary.jobs.cli;

import dev.tributary.jobs.plan.Proposals;
import dev.tributary.jobs.report.Report;
import dev.tributary.jobs.terminal.Terminal;
import dev.tributary.operators.warehouse.postgres.sql.Destination;
import dev.tributary.state.Refusal;
import dev.tributary.state.serializer.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        description = "Writes one HTML file about the mapping, the data's quality, the models and the storage.")
final class ReportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private WarehouseArguments loaded;

    @Mixin
    private WarehouseChoice warehouses;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "PATH",
            description = "The file to write. The default is NAME-report.html, after the pipeline.")
    private @Nullable Path output;

    @Option(names = "--values", description = "Quote one quarantined row for each reason.")
    private boolean values;

    @Option(names = "--json", description = "Print the file's path as JSON.")
    private boolean json;

    @Override
    public Integer call() throws Exception {
        return loaded.use((pipeline, destination, connection, job) -> {
            Path file = output == null ? Path.of(pipeline.name() + "-report.html") : output;
            if (Files.isDirectory(file)
                    || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
                throw new Refusal("Cannot write the report to " + file + ": name a file in a folder that exists.");
            }
            Destination chosen = warehouses.one(destination);
            String html;
            try (Connection reader = chosen.connect()) {
                html = Report.html(reader, chosen, Proposals.stored(pipeline, destination), values);
            }
            try {
                writeForOwner(file, html);
            } catch (IOException e) {
                throw new Refusal(
                        "Cannot write the report to " + file + ": " + e + ".\nName another file with --output.", e);
            }
            String path = file.toAbsolutePath().normalize().toString();
            spec.commandLine().getOut().println(Terminal.line(json ? Json.write(Map.of("file", path)) : path));
            return ExitCode.OK;
        });
    }

    /** The report may quote source values. Its mode is set before it has any. */
    private static void writeForOwner(Path file, String html) throws IOException {
        Set<PosixFilePermission> mode = PosixFilePermissions.fromString("rw-------");
        if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(mode));
        } else if (Files.isRegularFile(file)) {
            Files.setPosixFilePermissions(file, mode);
        }
        Files.writeString(file, html);
    }
}
