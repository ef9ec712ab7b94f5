package dev.tributary.jobs.cli;

import com.google.common.collect.Lists;
import dev.tributary.jobs.decision.RowLink;
import dev.tributary.jobs.review.Choice;
import dev.tributary.jobs.review.Signature;
import dev.tributary.jobs.terminal.Terminal;
import dev.tributary.state.row.RowId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of {@code accept} and {@code reject}. */
final class RulingOptions {

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--why", paramLabel = "TEXT", description = "The reason, which is kept with the decision.")
    private @Nullable String why;

    @Option(names = "--by", paramLabel = "NAME", description = "Who decides. The default is your user name.")
    private @Nullable String by;

    @Option(
            names = "--rows",
            arity = "3",
            paramLabel = "TABLE ROW ROW",
            hideParamSyntax = true,
            description = "Two rows of a linked table, each as " + RowLink.ROW_FORM
                    + ". Accept links them, and reject parts them.")
    private List<String> rows = new ArrayList<>();

    Signature signature() {
        return by == null ? Signature.ofUser(why) : new Signature(by, why);
    }

    List<Choice> rows(boolean together) {
        return Lists.partition(rows, 3).stream()
                .<Choice>map(pair -> new Choice.Rows(pair.get(0), row(pair.get(1)), row(pair.get(2)), together))
                .toList();
    }

    private RowId row(String text) {
        return RowLink.row(text)
                .orElseThrow(() -> new ParameterException(
                        command.commandLine(),
                        "A row must be " + RowLink.ROW_FORM + ", such as north.patients:17, not " + Terminal.line(text)
                                + "."));
    }
}
