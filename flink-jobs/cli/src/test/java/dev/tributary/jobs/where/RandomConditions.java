package dev.tributary.jobs.where;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/** Random rows and conditions over one table, with the values on which databases and Java tend to differ. */
final class RandomConditions {
    private static final List<String> TEXTS =
            List.of("'a'", "'A'", "'a '", "'á'", "'ab'", "''", "'ß'", "'ss'", "'Z'", "'o''k'", "'😀'", "'ﬁ'");
    private static final List<String> NUMBERS = List.of("0", "1", "-1", "20", "2020");
    private static final List<String> DECIMALS = List.of("0.1", "0.10", "1", "-1.5", "0.3");
    private static final List<String> DAYS = List.of("'2021-03-14'", "'2021-11-07'", "'1999-12-31'");

    /** In Chicago, the clocks skip 02:30 on the first of these days, and repeat 01:30 on the second. */
    private static final List<String> TIMES = List.of(
            "'2021-03-14 00:00:00'",
            "'2021-03-14 02:30:00'",
            "'2021-03-14 06:00:00'",
            "'2021-03-14 08:30:00'",
            "'2021-11-07 01:30:00'",
            "'2021-11-07 06:30:00'",
            "'2021-11-07 07:30:00'",
            "'2021-11-07 00:00:00.000001'");

    private final Random random;
    private final boolean mysql;

    RandomConditions(long seed, boolean mysql) {
        this.random = new Random(seed);
        this.mysql = mysql;
    }

    String columns() {
        return mysql
                ? "id int PRIMARY KEY, flag tinyint(1), n int, amount decimal(6,2), ratio double, name varchar(9) COLLATE utf8mb4_0900_ai_ci,"
                        + " code char(3) COLLATE utf8mb4_general_ci, born date, seen datetime(6), sent timestamp(6) NULL, note text"
                : "id int PRIMARY KEY, flag boolean, n int, amount numeric(6,2), ratio float8, name text COLLATE blind,"
                        + " code char(3), born date, seen timestamp, sent timestamptz, note text";
    }

    /** An insert, an update of one column or a delete. The note is large, so that PostgreSQL's log leaves it out. */
    String change(String table) {
        String id = Integer.toString(random.nextInt(30));
        Map<String, String> values = new LinkedHashMap<>();
        values.put("flag", value(List.of("true", "false")));
        values.put("n", value(NUMBERS));
        values.put("amount", value(DECIMALS));
        values.put("ratio", value(DECIMALS));
        values.put("name", value(TEXTS));
        values.put("code", value(TEXTS));
        values.put("born", orOdd(DAYS));
        values.put("seen", orOdd(TIMES));
        values.put("sent", orOdd(TIMES));
        values.put("note", value(List.of("repeat('a', 3000)", "repeat('b', 3000)", "'a'")));
        String column = pick(List.copyOf(values.keySet()));
        return switch (random.nextInt(8)) {
            case 0 -> "DELETE FROM " + table + " WHERE id = " + id;
            case 1, 2, 3 ->
                "UPDATE " + table + " SET " + column + " = " + values.get(column) + " WHERE id % 5 = " + id + " % 5";
            default ->
                (mysql ? "REPLACE INTO " : "INSERT INTO ") + table + " VALUES (" + id + ", "
                        + String.join(", ", values.values()) + ")" + (mysql ? "" : " ON CONFLICT DO NOTHING");
        };
    }

    String condition(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(6)) {
            case 1 -> "not (" + condition(depth - 1) + ")";
            case 2 -> condition(depth - 1) + " and " + condition(depth - 1);
            case 3, 4 -> condition(depth - 1) + " or " + condition(depth - 1);
            default -> test();
        };
    }

    private String test() {
        return switch (random.nextInt(12)) {
            case 0 ->
                pick(
                        mysql
                                ? List.of("flag", "not flag")
                                : List.of("flag", "not flag", "flag is not true", "flag = false"));
            case 1 -> compare("n", () -> pick(pick(List.of(NUMBERS, DECIMALS))));
            case 2 -> compare(pick(List.of("amount", "ratio")), () -> pick(DECIMALS));
            case 3, 4, 5 -> compare(pick(List.of("name", "code", "note")), () -> pick(TEXTS));
            case 6 ->
                pick(List.of("name", "code", "note"))
                        + pick(List.of(" like ", " not like ", " ilike "))
                        + pick(List.of("'a%'", "'A%'", "'_'", "'a %'"));
            case 7 ->
                pick(List.of(
                        "lower(name) = 'a'", "n / 2 > 0", "length(note) > 1", "seen < sent", "coalesce(n, 0) = 0"));
            default ->
                compare(
                        pick(List.of("born", "seen", "sent")),
                        () -> pick(List.of(
                                "date " + pick(DAYS),
                                "timestamp " + pick(TIMES),
                                "date " + pick(DAYS) + " + interval '1 day'")));
        };
    }

    private String compare(String column, Supplier<String> constant) {
        String not = random.nextBoolean() ? " not" : "";
        String first = random.nextInt(15) == 0 ? "null" : constant.get();
        return column
                + switch (random.nextInt(8)) {
                    case 0 -> " is" + not + " null";
                    case 1 -> not + " in (" + first + ", " + constant.get() + ")";
                    case 2 -> not + " between " + first + " and " + constant.get();
                    case 3 -> " is" + not + " distinct from " + first;
                    default -> " " + pick(List.of("=", "<>", "<", "<=", ">", ">=")) + " " + first;
                };
    }

    private String orOdd(List<String> times) {
        return random.nextInt(8) > 0
                ? value(times)
                : pick(mysql ? List.of("'0000-00-00'") : List.of("'infinity'", "'-infinity'"));
    }

    private String value(List<String> values) {
        return random.nextInt(5) == 0 ? "NULL" : pick(values);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
