package dev.tributary.state.link;

import dev.tributary.state.row.RowId;
import dev.tributary.state.row.Stamp;
import java.util.List;

/** Some rows whose entities are to be worked out again, each with the change that calls for it. */
public record StaleRows(List<RowId> ids, List<Stamp> causes) {}
