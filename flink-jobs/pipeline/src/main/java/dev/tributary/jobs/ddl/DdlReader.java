package dev.tributary.jobs.ddl;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.tributary.operators.settings.FileLine;
import dev.tributary.operators.settings.SettingsFile;
import dev.tributary.state.rule.DeclaredTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.LikeClause;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.alter.Alter;
import net.sf.jsqlparser.statement.alter.AlterExpression;
import net.sf.jsqlparser.statement.alter.AlterOperation;
import net.sf.jsqlparser.statement.comment.Comment;
import net.sf.jsqlparser.statement.create.index.CreateIndex;
import net.sf.jsqlparser.statement.create.table.CreateTable;
import net.sf.jsqlparser.statement.create.table.Index;
import org.jspecify.annotations.Nullable;

/** Reads the files of a model, one after the other. It reports their mistakes to the pipeline file that names them. */
public final class DdlReader {
    private static final String NAME = "(?:\"[^\"]*\"|[^\\s\"])++";
    private static final String ALTER = "alter table (?:if exists )?(?:only )?" + NAME + " ";

    /** Statements that say nothing about what a table may hold. */
    private static final String IDLE =
            "set|select pg_catalog\\.set(?:_config|val)|begin|commit|start transaction|drop|cluster"
                    + "|(?:create|alter) (?:schema|sequence|extension|database)|alter index|comment on (?!table|column)\\w+"
                    + "|alter .* owner to|" + ALTER + "(?:cluster on|replica identity|alter (?:column )?" + NAME
                    + " set (?:statistics|storage))";

    /** Statements whose effect the warehouse will lack, but without which its tables are still the model's. */
    private static final String UNHEEDED =
            "create (?:or replace )?(?:(?:constraint )?trigger|index|function|procedure|aggregate|rule|policy|type|statistics|publication)"
                    + "|grant|revoke|alter default privileges|" + ALTER + "(?:enable|disable|force)";

    private static final String DEFAULT = ALTER + "alter (?:column )?" + NAME + " (?:set default|add generated)";

    /** When a constraint is checked makes no difference, since all of them hold at every commit. */
    private static final Pattern TIMING =
            Pattern.compile("(?i)(?:\\s+(?:(?:not\\s+)?deferrable|initially\\s+\\w+|not\\s+valid))+$");

    private final Map<String, TableDraft> tables = new LinkedHashMap<>();
    private final DdlReport report;

    private final OtherObjects others;

    public DdlReader(SettingsFile document) {
        this.report = new DdlReport(document);
        this.others = new OtherObjects(report);
    }

    /** @param file what messages call it */
    public void read(String file, String content) {
        for (DdlStatement statement : DdlStatement.split(file, content)) {
            if (statement.startsWith("copy|insert")) {
                report.error(
                        statement.place(),
                        "A model holds no rows. Dump it with pg_dump --schema-only, and load rows from a source.");
                return;
            }
            if (!others.read(statement, tables)) {
                read(statement);
            }
        }
    }

    /** The tables of all the files, with their keys and foreign keys checked. */
    public List<DeclaredTable> tables() {
        ConstraintResolver resolver = new ConstraintResolver(tables, report);
        return tables.values().stream().map(resolver::resolve).toList();
    }

    /** Where a table is created or, given one of its columns, where that is defined. */
    public FileLine place(String table, @Nullable String column) {
        TableDraft draft = requireNonNull(tables.get(table));
        return draft.columnPlaces.getOrDefault(column, draft.place);
    }

    /** A sentence or two for each kind of thing in the files that has no effect. */
    public List<String> notes() {
        return report.notes();
    }

    private void read(DdlStatement statement) {
        FileLine place = statement.place();
        if (statement.startsWith("create (?:unlogged )?table|create unique index|comment on (?:table|column)")) {
            parse(statement);
        } else if (statement.startsWith(DEFAULT)) {
            report.unheeded(place, TableElements.DEFAULTS);
        } else if (statement.startsWith(UNHEEDED)) {
            report.unheeded(place, DdlReport.OTHER_THINGS);
        } else if (statement.startsWith("drop table")) {
            // A dump made with --clean starts by dropping its tables and their constraints.
            Splitter.onPattern("[\\s,.]+")
                    .splitToStream(statement.text())
                    .skip(2)
                    .map(TableElements::identifier)
                    .filter(tables::containsKey)
                    .forEach(table -> report.error(
                            place,
                            "A model cannot drop table " + table + " after it is created. Remove both statements."));
        } else if (statement.startsWith(ALTER + "add")) {
            parse(statement);
        } else if (!statement.startsWith(IDLE)
                && !(tables.isEmpty() && statement.startsWith(ALTER + "(?:alter (?:column )?" + NAME + " )?drop"))) {
            report.error(
                    place,
                    "A model cannot have this statement, which starts with \"" + statement.opening()
                            + "\". It takes CREATE TABLE, ALTER TABLE ... ADD, CREATE UNIQUE INDEX and COMMENT ON.");
        }
    }

    private void parse(DdlStatement statement) {
        Statement parsed;
        try {
            parsed = CCJSqlParserUtil.newParser(TIMING.matcher(statement.text()).replaceFirst(""))
                    .Statement();
        } catch (ParseException e) {
            Token found = e.currentToken == null ? null : e.currentToken.next;
            report.error(
                    found == null ? statement.place() : statement.line(found.beginLine),
                    "This is not SQL that a model can have"
                            + (found == null
                                    ? "."
                                    : found.image.isEmpty()
                                            ? ": the statement ends too soon."
                                            : ", at or just before \"" + found.image + "\"."));
            return;
        } catch (TokenMgrException | IllegalArgumentException | StackOverflowError e) {
            parsed = null;
        }
        if (parsed instanceof CreateTable create) {
            create(create, statement);
        } else if (parsed instanceof Alter alter) {
            table(alter.getTable(), statement)
                    .ifPresent(table -> alter.getAlterExpressions().forEach(change -> alter(table, change, statement)));
        } else if (parsed instanceof CreateIndex index) {
            table(index.getTable(), statement).ifPresent(table -> index(table, index, statement.place()));
        } else if (parsed instanceof Comment comment) {
            comment(comment, statement);
        } else {
            report.error(statement.place(), "This is not SQL that a model can have. Check its quotes and brackets.");
        }
    }

    private void create(CreateTable create, DdlStatement statement) {
        TableDraft table =
                new TableDraft(TableElements.identifier(create.getTable().getName()), statement.place());
        TableDraft first = tables.putIfAbsent(table.name, table);
        if (first != null) {
            report.error(
                    table.place,
                    "Table " + table.name + " is already created in " + first.place
                            + ". All tables go into one schema, so their names must differ.");
        }
        List<String> options = Objects.requireNonNullElse(create.getTableOptionsStrings(), List.of());
        if (create.getColumnDefinitions() == null
                || create.getSelect() != null
                || create.getOfType() != null
                || create.getLikeTable() != null
                || !create.getTableElements(LikeClause.class).isEmpty()
                || options.stream().anyMatch("inherits"::equalsIgnoreCase)) {
            report.error(
                    table.place,
                    "Table " + table.name
                            + " must list all its columns. A model cannot have AS, LIKE, INHERITS or OF.");
            return;
        }
        if (!options.isEmpty()
                && !Set.of("with", "tablespace", "using", "without").contains(Ascii.toLowerCase(options.get(0)))) {
            report.error(
                    table.place,
                    "Cannot read \"" + options.get(0) + "\" after the columns of table " + table.name + ".");
        } else if (!options.isEmpty() || create.getPartitioning() != null || create.isUnlogged()) {
            report.unheeded(table.place, DdlReport.LAYOUT);
        }
        TableElements elements = new TableElements(table, report);
        create.getColumnDefinitions()
                .forEach(column -> elements.column(column, others, statement.definitionOf(column.getColumnName())));
        create.getTableElements(Index.class).forEach(constraint -> elements.constraint(constraint, table.place));
    }

    private void alter(TableDraft table, AlterExpression change, DdlStatement statement) {
        TableElements elements = new TableElements(table, report);
        if (change.getOperation() == AlterOperation.ADD && change.getIndex() != null) {
            elements.constraint(change.getIndex(), statement.place());
        } else if (change.getOperation() == AlterOperation.ADD && change.getColDataTypeList() != null) {
            change.getColDataTypeList().forEach(column -> elements.column(column, others, statement.place()));
        } else {
            report.error(
                    statement.place(),
                    "A model's ALTER TABLE can only add a constraint or a column. Put \"" + change
                            + "\" into the CREATE TABLE.");
        }
    }

    private void index(TableDraft table, CreateIndex index, FileLine place) {
        List<Index.ColumnParams> columns = index.getIndex().getColumns();
        List<String> names = columns.stream()
                .map(column -> TableElements.identifier(String.valueOf(column.getColumnName())))
                .toList();
        if (index.getWhere() != null
                || Boolean.FALSE.equals(index.getNullsDistinct())
                || columns.stream()
                        .anyMatch(column ->
                                column.isExpression() || column.toString().contains("("))) {
            report.unheeded(place, "A unique index with an expression, WHERE or NULLS NOT DISTINCT is not enforced.");
        } else {
            new TableElements(table, report).key(names, false, place);
        }
    }

    private void comment(Comment comment, DdlStatement statement) {
        String text = comment.getComment() == null ? "" : comment.getComment().getNotExcapedValue();
        Column column = comment.getColumn();
        if (column == null) {
            table(comment.getTable(), statement).ifPresent(table -> table.comment = text);
        } else if (column.getTable() == null) {
            report.error(statement.place(), "Name the column with its table, as in person.birth_date.");
        } else {
            String name = TableElements.identifier(column.getColumnName());
            table(column.getTable(), statement)
                    .filter(table ->
                            new ConstraintResolver(tables, report).has(table, List.of(name), statement.place()))
                    .ifPresent(table -> table.comments.put(name, text));
        }
    }

    private Optional<TableDraft> table(Table written, DdlStatement statement) {
        String name = TableElements.identifier(written.getName());
        return others.has(name)
                ? Optional.empty()
                : new ConstraintResolver(tables, report).table(name, statement.place());
    }
}
