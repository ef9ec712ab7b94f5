package dev.tributary.jobs.cli;

import dev.tributary.jobs.review.QuarantineReason;
import dev.tributary.jobs.terminal.Terminal;
import dev.tributary.state.serializer.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "quarantine", description = "Shows why rows are in quarantine, with counts, examples and remedies.")
final class QuarantineCommand implements Callable<Integer> {

    @Spec
    private CommandSpec spec;

    @Mixin
    private WarehouseArguments loaded;

    @Mixin
    private WarehouseChoice warehouses;

    @Option(names = "--values", description = "Show the examples' source values too.")
    private boolean values;

    @Option(names = "--json", description = "Print the reasons as JSON.")
    private boolean json;

    private record Summary(long rows, List<QuarantineReason> reasons) {}

    @Override
    public Integer call() throws Exception {
        return loaded.use((pipeline, main, connection, job) -> {
            List<QuarantineReason> reasons = QuarantineReason.read(pipeline, main, warehouses.one(main), values);
            Summary summary = new Summary(
                    reasons.stream().mapToLong(QuarantineReason::rows).sum(), reasons);
            (json ? List.of(Json.write(summary)) : lines(summary))
                    .forEach(line -> spec.commandLine().getOut().println(Terminal.line(line)));
            return ExitCode.OK;
        });
    }

    private static List<String> lines(Summary summary) {
        List<String> lines = new ArrayList<>(List.of(rows(summary.rows()) + " in quarantine."));
        for (QuarantineReason each : summary.reasons()) {
            lines.add("");
            lines.add(each.source() + ", " + rows(each.rows()) + " (" + each.rule() + "): " + each.reason());
            for (QuarantineReason.Example example : each.examples()) {
                lines.add("  " + each.source() + ":" + example.key()
                        + (example.file() == null ? "" : " in " + example.file()));
                Stream.of(example.reason(), example.raw())
                        .filter(Objects::nonNull)
                        .forEach(text -> lines.add("    " + text));
            }
            lines.add("  " + each.remedy());
        }
        return lines;
    }

    private static String rows(long count) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
    }
}
