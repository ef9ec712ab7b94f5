package dev.tributary.jobs.cli;

import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.plan.Losses;
import dev.tributary.jobs.review.Choice;
import dev.tributary.jobs.review.Consequences;
import dev.tributary.jobs.review.Review;
import dev.tributary.jobs.review.Signature;
import dev.tributary.jobs.terminal.Terminal;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code accept}, {@code reject} and {@code undo} have in common. */
final class DecisionArguments {

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(index = "0", paramLabel = "FILE", description = "The pipeline file.")
    private Path file;

    @Parameters(index = "1..*", paramLabel = "ID", description = "An id that the proposals command prints.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--dry-run", description = "Only show what would change.")
    private boolean dryRun;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for a running job. The default is ${DEFAULT-VALUE}.")
    private long timeout = 600;

    @Mixin
    private YesOption yes;

    /** The choices that a command makes. It may look at the list first. */
    interface Choices {
        List<Choice> of(Review review) throws SQLException;
    }

    List<String> ids() {
        return ids;
    }

    ParameterException misuse(String message) {
        return new ParameterException(command.commandLine(), message);
    }

    /** @param verb what has been done, such as "Accepted" */
    int decide(String verb, Signature signature, Choices chosen) throws SQLException, InterruptedException {
        if (timeout < 1) {
            throw misuse("--timeout must be 1 second or more.");
        }
        PrintWriter out = command.commandLine().getOut();
        try (Review review = Review.open(file)) {
            List<Choice> choices = chosen.of(review);
            if (choices.isEmpty()) {
                out.println("There is nothing to decide.");
                return ExitCode.OK;
            }
            if (dryRun) {
                Consequences preview = review.preview(choices);
                describe(preview, out);
                out.println("Nothing was recorded, because this is a dry run.");
                return ExitCode.OK;
            }
            Consequences done = review.decide(choices, signature, asked -> {
                describe(asked, out);
                yes.consent().require(Losses.UNCHANGED);
            });
            if (done.revision() == 0 || done.losses().isEmpty()) {
                describe(done, out);
            }
            for (String id : done.ids()) {
                Ruling ruling = done.pipeline().decisions().byId().get(id);
                out.println(Terminal.line(verb + " " + id
                        + (ruling == null ? "." : ": " + ruling.subject().title() + ".")));
            }
            out.flush();
            review.awaitPublished(done, Duration.ofSeconds(timeout));
            out.println(done.revision() > 0 ? "Revision " + done.revision() + " is published." : done.next());
            return ExitCode.OK;
        }
    }

    private static void describe(Consequences consequences, PrintWriter out) {
        consequences.changes().forEach(line -> out.println(Terminal.line(line)));
        consequences.notes().forEach(note -> out.println(Terminal.lines("Note: " + note)));
        new Losses(consequences.losses()).print(out);
    }
}
