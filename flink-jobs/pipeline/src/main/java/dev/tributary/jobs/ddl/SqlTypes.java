package dev.tributary.jobs.ddl;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.tributary.state.value.ColumnType;
import dev.tributary.state.value.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's built-in types, by the names that DDL gives them. */
final class SqlTypes {
    private static final Pattern WRITTEN = Pattern.compile(
            "(?:pg_catalog\\.)?([a-z0-9 ]+?) ?(?:\\((\\d{1,8})(?:,(\\d{1,3}))?\\))?( with(?:out)? time zone)?((?:\\[\\d*])*)");
    private static final Map<String, ColumnType> PLAIN = ImmutableMap.<String, ColumnType>builder()
            .putAll(named(ColumnType.BOOLEAN, "boolean", "bool"))
            .putAll(named(ColumnType.SMALLINT, "smallint", "int2", "smallserial", "serial2"))
            .putAll(named(ColumnType.INTEGER, "integer", "int", "int4", "serial", "serial4"))
            .putAll(named(ColumnType.BIGINT, "bigint", "int8", "bigserial", "serial8"))
            .putAll(named(ColumnType.REAL, "real", "float4"))
            .putAll(named(ColumnType.DOUBLE, "double precision", "float8"))
            .putAll(named(ColumnType.TEXT, "text"))
            .putAll(named(ColumnType.DATE, "date"))
            .buildOrThrow();
    private static final Set<String> OTHERS = Set.of(
            "uuid",
            "json",
            "jsonb",
            "xml",
            "bytea",
            "interval",
            "inet",
            "cidr",
            "macaddr",
            "tsvector",
            "point",
            "daterange",
            "tsrange",
            "tstzrange",
            "int4range",
            "int8range",
            "numrange");
    private static final int LONGEST_TEXT = 10_485_760;
    private static final int MOST_DIGITS = 1000;
    private static final int REAL_BITS = 24;

    private SqlTypes() {}

    private static Map<String, ColumnType> named(ColumnType type, String... names) {
        return Maps.toMap(List.of(names), name -> type);
    }

    /** Empty if it is no built-in type that a model can have. */
    static Optional<ColumnType> of(String written) {
        Matcher parts = WRITTEN.matcher(written.toLowerCase(Locale.ROOT)
                .replaceAll("\\s+", " ")
                .replace(", ", ",")
                .replace(" [", "["));
        if (!parts.matches()) {
            return Optional.empty();
        }
        Integer size = parts.group(2) == null ? null : Integer.valueOf(parts.group(2));
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        return Optional.ofNullable(element(parts.group(1), size, scale, " with time zone".equals(parts.group(4))))
                .map(type -> parts.group(5).isEmpty() ? type : new ColumnType(Kind.OTHER, type.sql() + "[]"));
    }

    private static @Nullable ColumnType element(String name, @Nullable Integer size, int scale, boolean zoned) {
        return switch (name) {
            case "numeric", "decimal" ->
                size == null
                        ? ColumnType.NUMERIC
                        : size < 1 || size > MOST_DIGITS
                                ? null
                                : new ColumnType(Kind.DECIMAL, "numeric(" + size + "," + scale + ")");
            case "float" -> size != null && size <= REAL_BITS ? ColumnType.REAL : ColumnType.DOUBLE;
            case "varchar", "character varying" ->
                size == null ? new ColumnType(Kind.TEXT, "character varying") : text("character varying", size);
            case "char", "character" -> text("character", size == null ? 1 : size);
            case "timestamp", "timestamptz" ->
                zoned || name.endsWith("tz")
                        ? time(Kind.TIMESTAMPTZ, "timestamp", size, true)
                        : time(Kind.TIMESTAMP, "timestamp", size, false);
            case "time", "timetz" -> time(Kind.OTHER, "time", size, zoned || name.endsWith("tz"));
            default -> size != null ? null : OTHERS.contains(name) ? new ColumnType(Kind.OTHER, name) : PLAIN.get(name);
        };
    }

    private static @Nullable ColumnType text(String name, int length) {
        return length < 1 || length > LONGEST_TEXT ? null : new ColumnType(Kind.TEXT, name + "(" + length + ")");
    }

    private static ColumnType time(Kind kind, String name, @Nullable Integer decimals, boolean zoned) {
        return new ColumnType(
                kind,
                name + (decimals == null ? "" : "(" + Math.min(decimals, 6) + ")") + (zoned ? " with" : " without")
                        + " time zone");
    }
}
