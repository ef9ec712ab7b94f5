package dev.tributary.operators.match;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.operators.tuning.MatchParameters;
import dev.tributary.operators.tuning.MergeProposalThresholds;
import dev.tributary.state.change.TableId;
import dev.tributary.state.mapping.TableProfile;
import dev.tributary.state.rule.Rules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Suggests merging warehouse tables that are about one subject, but whose columns are too unlike to merge unasked. */
final class MergeAdvisor {
    private static final MergeProposalThresholds MERGES = MatchParameters.DEFAULT.merges();

    private final Rules rules;
    private final Ontology ontology;
    private final List<DataNode> nodes;
    private final Map<DataNode, TableSubject> subjects = new LinkedHashMap<>();

    /** Two nodes that may be one, the earlier first. */
    private record Link(DataNode first, DataNode second, boolean guess, int pairs, String why) {}

    private MergeAdvisor(List<DataNode> all, List<TableProfile> profiles, Rules rules, Ontology ontology) {
        this.rules = rules;
        this.ontology = ontology;
        for (DataNode node : all) {
            node.tables().stream()
                    .flatMap(table -> TableSubject.of(table, profiles, ontology).stream())
                    .findFirst()
                    .ifPresent(subject -> subjects.put(node, subject));
        }
        this.nodes = List.copyOf(subjects.keySet());
    }

    /**
     * A suggestion for each source table that a merged table's {@code from} would list. If any merge is no guess, the
     * guesses are left out: ask again once those are made.
     */
    static List<Suggestion> of(List<DataNode> nodes, List<TableProfile> profiles, Rules rules, Ontology ontology) {
        MergeAdvisor advisor = new MergeAdvisor(nodes, profiles, rules, ontology);
        List<Link> links = new ArrayList<>();
        for (int second = 1; second < advisor.nodes.size(); second++) {
            for (DataNode first : advisor.nodes.subList(0, second)) {
                advisor.link(first, advisor.nodes.get(second)).ifPresent(links::add);
            }
        }
        if (!links.stream().allMatch(Link::guess)) {
            links.removeIf(Link::guess);
        }
        links.sort(Comparator.comparingInt(Link::pairs).reversed());
        return advisor.merge(links);
    }

    private Optional<Link> link(DataNode first, DataNode second) {
        if (!compatible(first, second)) {
            return Optional.empty();
        }
        List<ProfiledColumn> columns = second.schemas().get(second.schemas().size() - 1);
        TableId table = Objects.requireNonNull(Iterables.getLast(second.tables()));
        // Tables that fit each other are apart because the user has parted them.
        if (TableComparison.of(table, columns, first, ontology).obstacle() == null) {
            return Optional.empty();
        }
        List<Match> settled =
                TableComparison.settled(table, columns, first, ontology).matches();
        int pairs = RankedProposals.revise(columns, columns, first, first.slots(), settled, ontology)
                .size();
        if (pairs
                < Math.max(
                        MERGES.leastPairs(),
                        MERGES.leastShare()
                                * Math.min(columns.size(), first.slots().size()))) {
            return Optional.empty();
        }
        boolean same = likeness(first, second) == TableSubject.Likeness.SAME;
        String why = table + (same ? " holds" : " may hold") + " the same things as "
                + Iterables.getLast(first.tables()) + ", by their names, and " + pairs + " of its " + columns.size()
                + " columns have a counterpart there";
        return Optional.of(new Link(first, second, !same || pinned(first) || pinned(second), pairs, why));
    }

    /** A table takes one table of each source, and the rules of a table that is merged away would be void. */
    private boolean compatible(DataNode a, DataNode b) {
        return likeness(a, b) != TableSubject.Likeness.NONE
                && !(ruled(a) && ruled(b))
                && b.tables().stream().noneMatch(a::refuses)
                && a.tables().stream()
                        .noneMatch(own -> b.tables().stream()
                                .anyMatch(other -> other.source().equals(own.source())));
    }

    private TableSubject.Likeness likeness(DataNode a, DataNode b) {
        return Objects.requireNonNull(subjects.get(a)).likeness(Objects.requireNonNull(subjects.get(b)));
    }

    private boolean ruled(DataNode node) {
        return rules.table(node.name()).isPresent();
    }

    private boolean pinned(DataNode node) {
        return rules.table(node.name()).filter(rule -> !rule.from().isEmpty()).isPresent();
    }

    /** Follows the links in order. Patients and providers are both persons, so each two of a group must fit. */
    private List<Suggestion> merge(List<Link> links) {
        Map<DataNode, Set<DataNode>> groups = new HashMap<>();
        List<Link> followed = new ArrayList<>();
        for (Link link : links) {
            Set<DataNode> left = groups.getOrDefault(link.first(), Set.of(link.first()));
            Set<DataNode> right = groups.getOrDefault(link.second(), Set.of(link.second()));
            if (left.stream().allMatch(a -> right.stream().allMatch(b -> compatible(a, b)))) {
                Set<DataNode> both = Sets.union(left, right).immutableCopy();
                both.forEach(node -> groups.put(node, both));
                followed.add(link);
            }
        }
        return nodes.stream()
                .flatMap(node -> Stream.ofNullable(groups.get(node)))
                .distinct()
                .flatMap(group -> suggest(
                        nodes.stream().filter(group::contains).toList(),
                        followed.stream()
                                .filter(link -> group.contains(link.first()))
                                .toList()))
                .toList();
    }

    /** The merged table has the name of the one with rules, or else of the first. */
    private Stream<Suggestion> suggest(List<DataNode> group, List<Link> links) {
        String name = group.stream()
                .filter(this::ruled)
                .findFirst()
                .orElse(group.get(0))
                .name();
        String why = links.stream().map(Link::why).collect(Collectors.joining("\n"));
        return group.stream()
                .flatMap(node -> node.tables().stream())
                .map(table -> new Suggestion(
                        Suggestion.Kind.MERGE,
                        name,
                        "",
                        table.toString(),
                        null,
                        why,
                        links.get(0).guess()));
    }
}
