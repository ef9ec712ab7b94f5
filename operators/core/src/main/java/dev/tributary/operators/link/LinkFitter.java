package dev.tributary.operators.link;

import com.google.common.collect.Iterables;
import dev.tributary.operators.ontology.Ontology;
import dev.tributary.state.link.LinkColumn;
import dev.tributary.state.link.LinkModel;
import dev.tributary.state.link.LinkRow;
import java.util.List;
import java.util.Optional;

/** Fits a model to rows without labels. */
public final class LinkFitter {
    private LinkFitter() {}

    public static LinkModel fit(List<LinkColumn> columns, Iterable<LinkRow> rows, Ontology ontology) {
        return new LinkModel(
                Iterables.size(rows),
                columns.stream()
                        .filter(column -> column.chosen() || !column.name().endsWith("id"))
                        .toList());
    }

    /** What changed, if the fresh model is clearly better. */
    public static Optional<String> improvement(LinkModel current, LinkModel fresh, Iterable<LinkRow> rows) {
        return current.columns().equals(fresh.columns()) ? Optional.empty() : Optional.of("The columns changed.");
    }
}
