package dev.tributary.jobs.cli;

import dev.tributary.jobs.review.Choice;
import dev.tributary.jobs.review.Signature;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "undo", description = "Takes decisions back, and hands that to the running job.")
final class UndoCommand implements Callable<Integer> {

    @Mixin
    private DecisionArguments arguments;

    @Override
    public Integer call() throws Exception {
        List<Choice> choices =
                arguments.ids().stream().<Choice>map(Choice.Undo::new).toList();
        if (choices.isEmpty()) {
            throw arguments.misuse("Name the decisions to take back.");
        }
        return arguments.decide("Took back", Signature.ofUser(null), review -> choices);
    }
}
