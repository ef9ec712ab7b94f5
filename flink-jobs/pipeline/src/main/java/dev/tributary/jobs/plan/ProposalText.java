package dev.tributary.jobs.plan;

import dev.tributary.jobs.decision.Subject;
import dev.tributary.state.mapping.Catalog;
import dev.tributary.state.mapping.Decision;
import dev.tributary.state.mapping.Decision.Placement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The lines of a plan that say what awaits a decision. */
final class ProposalText {

    private static final int LISTED_LINKS = 20;

    private ProposalText() {}

    /** There can be thousands of links, which come last. */
    static List<String> lines(List<Proposal> proposals) {
        long rules = proposals.stream()
                .filter(each -> each.kind() != Subject.Kind.LINK)
                .count();
        List<String> lines = new ArrayList<>();
        proposals.stream().limit(rules + LISTED_LINKS).forEach(each -> lines.add("  " + each.line()));
        PlanText.more(proposals.size() - lines.size(), "  ", "link", lines);
        return lines;
    }

    /** A line for each source column that has a column of its own only until someone decides. */
    static List<String> keptApart(Catalog catalog) {
        Map<String, String> byPin = new LinkedHashMap<>();
        for (Decision decision : catalog.decisions()) {
            for (Placement placed : decision.columns()) {
                String pin = decision.table() + "." + placed.source();
                if (placed.openProposal() != null) {
                    byPin.putIfAbsent(
                            pin,
                            "  " + pin + " may be " + decision.target() + "." + placed.proposal() + ": "
                                    + placed.why());
                }
            }
        }
        return List.copyOf(byPin.values());
    }
}
