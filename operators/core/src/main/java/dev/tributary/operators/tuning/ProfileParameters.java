package dev.tributary.operators.tuning;

/**
 * What is kept of a sample, and what is read from it.
 *
 * @param mostCodes the most distinct values of a column of codes
 * @param rowsPerCode how often the values of a column of codes repeat on average, at least
 * @param frequentValues how many of a column's most frequent values its sketch keeps
 * @param otherValues how many others it keeps, chosen by their hashes
 * @param sharedRows the fewest rows that share a value, or the center of a cluster, that is stored in clear. It is the usual least cell of a published table.
 * @param longestValue a longer value is kept as its beginning and a hash
 * @param numericShare the least share of numbers in a column of numbers
 * @param mostSexCodes the most codes of a column that is checked against titles and given names
 * @param rowsPerSexCode the fewest rows that show which sex a code stands for
 * @param sexAgreement the share of a code's rows that must show the same sex
 * @param valuesPerGivenName a column holds titles or given names if one in this many of its frequent values is one
 * @param trendSteps the fewest changes that show a trend. Five numbers rise by chance once in 120 times.
 * @param totalFalls a running total falls in at most this share of its changes, when it is corrected
 * @param countFalls a daily count falls in at least this share
 * @param seriesKeys how many columns are tried as the one that divides a sample into series
 */
public record ProfileParameters(
        int mostCodes,
        int rowsPerCode,
        int frequentValues,
        int otherValues,
        int sharedRows,
        int longestValue,
        double numericShare,
        int mostSexCodes,
        int rowsPerSexCode,
        double sexAgreement,
        int valuesPerGivenName,
        int trendSteps,
        double totalFalls,
        double countFalls,
        int seriesKeys) {
    static final ProfileParameters DEFAULT = new ProfileParameters(
            /* mostCodes= */ 12,
            /* rowsPerCode= */ 3,
            /* frequentValues= */ 32,
            /* otherValues= */ 160,
            /* sharedRows= */ 5,
            /* longestValue= */ 80,
            /* numericShare= */ 0.8,
            /* mostSexCodes= */ 4,
            /* rowsPerSexCode= */ 2,
            /* sexAgreement= */ 0.9,
            /* valuesPerGivenName= */ 5,
            /* trendSteps= */ 4,
            /* totalFalls= */ 0.03,
            /* countFalls= */ 0.2,
            /* seriesKeys= */ 8);
}
