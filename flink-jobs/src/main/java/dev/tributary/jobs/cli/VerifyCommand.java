package dev.tributary.jobs.cli;

import dev.tributary.jobs.plan.MaskChange;
import dev.tributary.jobs.terminal.Terminal;
import dev.tributary.jobs.verify.Verdict;
import dev.tributary.jobs.verify.Verifier;
import dev.tributary.state.serializer.Json;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = "Reads the sources anew and compares them with the warehouse. Exits with 1 if they differ.")
final class VerifyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Loaded loaded;

    @Mixin
    private WarehouseChoice warehouses;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "How many differing keys to name for each source table. The default is ${DEFAULT-VALUE}.")
    private int limit = 20;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Override
    public Integer call() throws Exception {
        PrintWriter out = spec.commandLine().getOut();
        return loaded.use((pipeline, main, unused, job) -> warehouses.each(main, !json, (destination, connection) -> {
            MaskChange.refuse(pipeline, main);
            Verdict verdict = new Verifier(
                            pipeline,
                            destination,
                            connection,
                            job,
                            spec.commandLine().getErr()::println)
                    .run(limit);
            if (json) {
                out.println(Terminal.line(Json.write(verdict)));
            } else {
                printTallies(verdict, out);
                printDifferences(verdict, out);
            }
            return verdict.equal() ? ExitCode.OK : ExitCode.SOFTWARE;
        }));
    }

    private static void printTallies(Verdict verdict, PrintWriter out) {
        TablePrinter.counts(
                out,
                List.of("table", "source"),
                List.of("rows", "filtered", "quarantined", "kept", "in flight", "differing"),
                verdict.tables().stream()
                        .map(tally -> List.<Object>of(
                                tally.table(),
                                tally.source(),
                                tally.rows(),
                                tally.filtered(),
                                tally.quarantined(),
                                tally.kept(),
                                tally.inFlight(),
                                tally.differing()))
                        .toList());
        out.println();
    }

    private static void printDifferences(Verdict verdict, PrintWriter out) {
        verdict.differences()
                .forEach(row ->
                        out.println(Terminal.line(row.source() + " key " + row.key() + " " + row.describe() + ".")));
        String rows =
                number(verdict.tables().stream().mapToLong(Verdict.Tally::rows).sum());
        if (verdict.equal()) {
            out.println("The warehouse agrees with its sources. Rows compared: " + rows + ".");
            return;
        }
        out.println("Rows that differ: "
                + number(verdict.tables().stream()
                        .mapToLong(Verdict.Tally::differing)
                        .sum()) + " of " + rows + ".");
        out.println((verdict.live()
                        ? "To mend them, stop the job"
                        : "No job is running, so changes since the last run count. Run with --once and verify again. To mend what remains")
                + (verdict.live() ? " and" : ",") + " run with --rebuild.");
    }

    private static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
