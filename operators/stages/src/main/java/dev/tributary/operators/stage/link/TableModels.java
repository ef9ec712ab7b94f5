package dev.tributary.operators.stage.link;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tributary.operators.link.Linker;
import dev.tributary.state.link.LinkSetup;
import dev.tributary.state.row.RowId;
import dev.tributary.state.row.RowPair;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One table's setup, with a linker for each of its models and people's decisions by row. */
final class TableModels {
    private final LinkSetup setup;
    private final Map<Integer, Linker> linkers = new HashMap<>();
    private final ListMultimap<RowId, RowPair> together;
    private final ListMultimap<RowId, RowPair> apart;

    TableModels(LinkSetup setup) {
        this.setup = setup;
        setup.models().forEach(fitted -> linkers.put(fitted.generation(), new Linker(fitted.model())));
        together = byRow(setup.plan().together());
        apart = byRow(setup.plan().apart());
    }

    LinkSetup setup() {
        return setup;
    }

    int generation() {
        return setup.current().generation();
    }

    Linker linker(int generation) {
        return requireNonNull(linkers.get(generation));
    }

    List<RowPair> together(RowId row) {
        return together.get(row);
    }

    List<RowPair> apart(RowId row) {
        return apart.get(row);
    }

    private static ListMultimap<RowId, RowPair> byRow(List<RowPair> pairs) {
        ListMultimap<RowId, RowPair> byRow = ArrayListMultimap.create();
        for (RowPair pair : pairs) {
            byRow.put(pair.first(), pair);
            byRow.put(pair.second(), pair);
        }
        return byRow;
    }
}
