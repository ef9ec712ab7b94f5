package dev.tributary.jobs.pipeline;

import dev.tributary.jobs.ddl.DdlReader;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.settings.Setting;
import dev.tributary.operators.settings.SettingsFile;
import dev.tributary.operators.source.SourceSpec;
import dev.tributary.state.rule.DeclaredColumn;
import dev.tributary.state.rule.DeclaredTable;
import dev.tributary.state.rule.Optimization;
import dev.tributary.state.rule.TableRule;
import dev.tributary.state.value.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads the files under {@code model}, and joins their tables with the rules under {@code tables}. */
final class ModelSection {
    private static final int MAX_BYTES = 3_000_000;

    private final SettingsFile document;
    private final RuleLines places;
    private final Map<String, DeclaredTable> tables = new LinkedHashMap<>();

    /** By table, its generated column. */
    private final Map<String, String> generated = new HashMap<>();

    private boolean given;

    ModelSection(SettingsFile document, RuleLines places) {
        this.document = document;
        this.places = places;
    }

    void read(Setting model) {
        given = true;
        DdlReader ddl = new DdlReader(document);
        List<Setting> files = model.items();
        long read = files.stream().filter(file -> read(file, ddl)).count();
        for (DeclaredTable table : ddl.tables()) {
            tables.put(table.name(), table);
            places.put(table.name(), null, null, ddl.place(table.name(), null));
            Names.checkTable(table.name(), at(model, table.name(), ddl.place(table.name(), null)));
            table.columnNames()
                    .forEach(column -> Names.checkColumn(column, at(model, column, ddl.place(table.name(), column))));
        }
        if (tables.isEmpty() && read == files.size()) {
            model.report("The model has no table. Name files with CREATE TABLE statements.");
        }
        ddl.notes().forEach(places::note);
    }

    private Setting at(Setting model, String name, FileLine place) {
        return new Setting(document, '"' + name + '"', place, model.node());
    }

    private boolean read(Setting item, DdlReader ddl) {
        String name = item.text().orElse(null);
        if (name == null) {
            return false;
        }
        try {
            Path file = document.folder().resolve(name);
            if (Files.size(file) > MAX_BYTES) {
                throw new IOException("it is larger than 3 MB, the limit for a model's file");
            }
            ddl.read(name, Files.readString(file));
            return true;
        } catch (IOException e) {
            item.report("Cannot read " + item.written() + ": " + SettingsFile.why(e));
        } catch (InvalidPathException e) {
            item.reject("a path");
        }
        return false;
    }

    /** Reads a column's {@code generate}. */
    void generate(String table, String column, Setting value) {
        if (!value.oneOf(List.of("true", "false")).equals(Optional.of("true")) || (given && tables.isEmpty())) {
            return;
        }
        DeclaredTable declared = tables.get(table);
        DeclaredColumn own = declared == null ? null : declared.column(column).orElse(null);
        if (declared == null || own == null) {
            value.report("\"generate\" needs a column of the \"model\", and that has no " + table + "." + column + ".");
        } else if (own.type().kind() != Kind.INTEGER || !declared.keys().contains(List.of(column))) {
            value.report("\"generate\" needs an integer column that is a key by itself. Declare " + column
                    + " so in the model.");
        } else if (declared.referenceOf(column).isPresent()) {
            value.report(
                    column
                            + " is a foreign key, so it gets the number of the row that it names. Put \"generate\" on that table's key.");
        } else if (generated.putIfAbsent(table, column) != null) {
            value.report("Table " + table + " has a generated column already, and can have only one.");
        }
    }

    /** The file's rules, with one for every table of the model. */
    List<TableRule> join(List<TableRule> written, List<SourceSpec> sources) {
        Map<String, TableRule> rules = new LinkedHashMap<>();
        tables.keySet().forEach(name -> rules.put(name, new TableRule(name, List.of(), List.of(), Optimization.NONE)));
        written.forEach(rule -> rules.put(rule.name(), rule));
        Map<String, List<String>> captures = sources.stream()
                .filter(source -> !source.captures().isEmpty())
                .collect(Collectors.toMap(SourceSpec::name, SourceSpec::captures, (first, twin) -> first));
        List<TableRule> joined = new NumberedColumns(tables, generated, rules, captures).declare();
        if (!tables.isEmpty()) {
            new ModelRules(joined, places, document).check(written);
        }
        return joined;
    }
}
