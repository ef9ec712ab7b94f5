package dev.tributary.operators.source;

/**
 * A table as a database's catalog names it.
 *
 * @param schema in MySQL, its database; empty where there are none
 * @param local whether that is the default one, so that the table's name alone stands for it
 */
public record CatalogName(String schema, String name, boolean local) {
    /** Its name within its source. A part is quoted only where a dot or a quote would make it ambiguous. */
    public String inSource() {
        return (local || schema.isEmpty() ? "" : part(schema) + ".") + part(name);
    }

    private static String part(String text) {
        return text.contains(".") || text.contains("\"") ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
