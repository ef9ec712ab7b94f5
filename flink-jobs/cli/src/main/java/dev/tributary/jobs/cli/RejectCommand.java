package dev.tributary.jobs.cli;

import dev.tributary.jobs.review.Choice;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "reject", description = "Rejects proposals for good, and records that beside the pipeline file.")
final class RejectCommand implements Callable<Integer> {

    @Mixin
    private DecisionArguments arguments;

    @Mixin
    private RulingOptions ruling;

    @Override
    public Integer call() throws Exception {
        List<Choice> choices = new ArrayList<>(ruling.rows(false));
        arguments.ids().forEach(id -> choices.add(new Choice.Reject(id)));
        if (choices.isEmpty()) {
            throw arguments.misuse("Name the proposals to reject, or use --rows.");
        }
        return arguments.decide("Rejected", ruling.signature(), review -> choices);
    }
}
