package dev.tributary.jobs.draft;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** Gives each record the key of the patient or customer whom it is about, where that lies in another table. */
final class SubjectKeys {
    private static final int LONGEST_CHAIN = 4;

    private final Links links;

    SubjectKeys(Links links) {
        this.links = links;
    }

    /**
     * Keys a table by the number that other tables name its rows by, if that is not its declared key. The declared one is
     * left out, since it has the same look and a reference to it would find the wrong rows.
     */
    void rekey(Draft draft) {
        List<SampledColumn> declared = draft.table().key();
        List<Link> incoming = links.to(draft.table());
        if (declared.size() != 1 || incoming.isEmpty() || incoming.stream().anyMatch(Link::isSingle)) {
            return;
        }
        SampledColumn former = declared.get(0);
        links.keyOf(draft.table()).filter(key -> key.kind() == former.kind()).ifPresent(key -> {
            draft.keyBy(List.of(key.name()));
            draft.remove(former.name());
            draft.because("Other tables name its rows by " + key.name() + ", so that is its key, and " + former.name()
                    + " is left out.");
        });
    }

    /** Adds nothing to a table that names its subject itself, or that has two equally short ways to one. */
    void carry(Draft draft) {
        if (draft.table().holdsPeople()) {
            return;
        }
        List<List<Link>> chains = shortestChains(draft.table());
        if (chains.isEmpty()) {
            ForeignIdentifiers.find(draft.table(), links).ifPresent(found -> found.addTo(draft, links.tables()));
        } else if (chains.size() == 1 && chains.get(0).size() > 1) {
            carry(draft, chains.get(0));
        }
    }

    private List<List<Link>> shortestChains(SampledTable table) {
        List<List<Link>> chains = steps(table).map(List::of).toList();
        for (int length = 1; length <= LONGEST_CHAIN; length++) {
            List<List<Link>> complete = chains.stream()
                    .filter(chain -> last(chain).target().isSubject())
                    .toList();
            if (!complete.isEmpty()) {
                return complete;
            }
            chains = chains.stream()
                    .filter(chain -> !last(chain).target().holdsPeople())
                    .flatMap(chain -> steps(last(chain).target())
                            .map(next -> Stream.concat(chain.stream(), Stream.of(next))
                                    .toList()))
                    .toList();
        }
        return List.of();
    }

    private static Link last(List<Link> chain) {
        return chain.get(chain.size() - 1);
    }

    /** Who wrote a row is not whom it is about. */
    private Stream<Link> steps(SampledTable table) {
        return links.from(table).stream().filter(link -> !link.column().isBookkeeping());
    }

    /** The last table's links to other records of the subject come along, as an order's encounter does. */
    private void carry(Draft draft, List<Link> chain) {
        Link last = last(chain);
        List<SampledColumn> carried = steps(last.table())
                .filter(link -> link.equals(last)
                        || (steps(link.target()).anyMatch(next -> next.target().equals(last.target()))
                                && !link.target().equals(draft.table())))
                .map(Link::column)
                .toList();
        String alias = Draft.OWN;
        for (int i = 0; i < chain.size() - 1; i++) {
            alias = draft.follow(
                    alias,
                    chain.get(i),
                    i == chain.size() - 2 ? carried : List.of(chain.get(i + 1).column()));
        }
        for (SampledColumn column : carried) {
            draft.add(draft.free(column.name(), last.table().name()), alias, column);
        }
        draft.because("Takes " + carried.stream().map(SampledColumn::name).collect(joining(" and ")) + " from "
                + last.table().name() + ". There, " + last.column().name() + " names "
                + last.target().name() + "."
                + last.key().name() + ".");
    }
}
