package dev.tributary.jobs.cli;

import dev.tributary.jobs.decision.ColumnMerge;
import dev.tributary.jobs.decision.Respelling;
import dev.tributary.jobs.decision.Ruling;
import dev.tributary.jobs.decision.Subject;
import dev.tributary.jobs.plan.Proposal;
import dev.tributary.jobs.review.Choice;
import dev.tributary.jobs.review.Worklist;
import dev.tributary.state.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "accept",
        description = "Accepts proposals, records that beside the pipeline file, and hands it to the running job.")
final class AcceptCommand implements Callable<Integer> {

    @Mixin
    private DecisionArguments arguments;

    @Mixin
    private RulingOptions ruling;

    @Option(names = "--sure", description = "Accept every open proposal that is no guess. Masks and links never are.")
    private boolean sure;

    @Option(
            names = "--map",
            paramLabel = "CODE=VALUE",
            description = "Set one code of the entry's code map. It also edits an accepted one.")
    private Map<String, String> mapped = new LinkedHashMap<>();

    @Option(names = "--unmap", paramLabel = "CODE", description = "Take one code out of the code map.")
    private List<String> unmapped = new ArrayList<>();

    @Override
    public Integer call() throws Exception {
        List<String> ids = arguments.ids();
        List<Choice> rows = ruling.rows(true);
        boolean edits = !mapped.isEmpty() || !unmapped.isEmpty();
        if (ids.isEmpty() && rows.isEmpty() && !sure) {
            throw arguments.misuse("Name the proposals to accept, or use --sure or --rows.");
        }
        if (edits && ids.size() != 1) {
            throw arguments.misuse("--map and --unmap need exactly one ID.");
        }
        return arguments.decide("Accepted", ruling.signature(), review -> {
            List<Choice> choices = new ArrayList<>(rows);
            for (String id : ids) {
                choices.add(new Choice.Accept(id, edits ? codes(review.list(), id) : null));
            }
            if (sure) {
                review.list().open().stream()
                        .filter(proposal -> proposal.sure() && !ids.contains(proposal.id()))
                        .forEach(proposal -> choices.add(new Choice.Accept(proposal.id())));
            }
            return choices;
        });
    }

    private Map<String, String> codes(Worklist list, String id) {
        Subject subject = Stream.concat(
                        list.open().stream().map(Proposal::subject),
                        list.decided().stream().map(Ruling::subject))
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        "Nothing was recorded: no proposal has the id " + id + ". The command proposals lists them."));
        Map<String, String> codes = new HashMap<>(
                subject instanceof ColumnMerge merge
                        ? merge.recoding().values()
                        : subject instanceof Respelling respelling
                                ? respelling.recoding().values()
                                : Map.of());
        for (String code : unmapped) {
            if (codes.remove(code) == null) {
                throw new Refusal("Nothing was recorded: the map of " + id + " has no code " + code + ".");
            }
        }
        codes.putAll(mapped);
        return codes;
    }
}
