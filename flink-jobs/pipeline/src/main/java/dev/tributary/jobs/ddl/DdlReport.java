package dev.tributary.jobs.ddl;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.settings.SettingsFile;
import java.util.List;

/** What is wrong with the DDL, and what in it has a meaning that Tributary does not carry out. */
final class DdlReport {
    static final String OTHER_THINGS =
            "Only tables, their constraints and their comments are made. Create the other things, such as indexes, views and grants, in the warehouse yourself.";
    static final String LAYOUT =
            "Partitions, with their own constraints, and storage options are not applied. Tributary lays out the table itself.";

    private final SettingsFile document;
    private final ListMultimap<String, FileLine> unheeded =
            MultimapBuilder.linkedHashKeys().arrayListValues().build();

    DdlReport(SettingsFile document) {
        this.document = document;
    }

    void error(FileLine place, String message) {
        document.report(place, message);
    }

    void unheeded(FileLine place, String message) {
        unheeded.put(message, place);
    }

    /** One for each kind, so that a dump with a hundred defaults does not bury the plan. */
    List<String> notes() {
        return Multimaps.asMap(unheeded).entrySet().stream()
                .map(kind -> kind.getValue().get(0)
                        + (kind.getValue().size() > 1
                                ? " and " + (kind.getValue().size() - 1) + " more"
                                : "") + ": " + kind.getKey())
                .toList();
    }
}
