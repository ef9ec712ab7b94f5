package dev.tributary.state.change;

import java.util.List;

/**
 * What a view's schema was made from.
 *
 * @param definition that of the view's rule. The schema is out of use once the rules have another.
 * @param tables the source tables that it reads, also through other views
 * @param views the other views that it reads
 */
public record ViewOrigin(String definition, List<TableId> tables, List<TableId> views) {
    public ViewOrigin {
        tables = List.copyOf(tables);
        views = List.copyOf(views);
    }
}
