package dev.tributary.jobs.cli;

import dev.tributary.jobs.plan.Losses;
import dev.tributary.jobs.plan.RevisionPreview;
import dev.tributary.jobs.terminal.Terminal;
import dev.tributary.operators.warehouse.postgres.ledger.RevisionLog;
import dev.tributary.state.Refusal;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "apply",
        description =
                "Hands edited pins, rules and ontology to the running job, and waits until the warehouse follows them.")
final class ApplyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private WarehouseArguments loaded;

    @Option(names = "--dry-run", description = "Only show what would change.")
    private boolean dryRun;

    @Mixin
    private YesOption yes;

    @Override
    public Integer call() throws Exception {
        PrintWriter out = spec.commandLine().getOut();
        return loaded.use((pipeline, destination, connection, job) -> {
            RevisionPreview revising = RevisionPreview.of(pipeline, destination);
            int number = revising.revision().number();
            if (number == revising.current().number()) {
                out.println("The warehouse already follows these rules, as revision " + number + ".");
                return ExitCode.OK;
            }
            revising.changes().forEach(line -> out.println(Terminal.line(line)));
            revising.notes().forEach(note -> out.println(Terminal.lines("Note: " + note.message())));
            Losses losses = Losses.of(pipeline, destination, revising.after());
            losses.print(out);
            if (dryRun) {
                return ExitCode.OK;
            }
            if (!job.exists()) {
                throw new Refusal(
                        "No job is running pipeline " + pipeline.name() + ". Run it, which applies the file as well.");
            }
            if (!losses.lines().isEmpty()) {
                yes.consent().require(Losses.UNCHANGED);
            }
            try (RevisionLog log = RevisionLog.open(destination)) {
                number = log.record(pipeline.rules()).number();
            }
            job.awaitRevision(number);
            out.println("Revision " + number + " is published.");
            return ExitCode.OK;
        });
    }
}
