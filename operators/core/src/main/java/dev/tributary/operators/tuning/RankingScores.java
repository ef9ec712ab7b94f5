package dev.tributary.operators.tuning;

/**
 * How candidates for a column are ranked, and which of them are proposed. No rank leads to an accepted pair.
 *
 * @param descriptionWeight the score that two equal descriptions give a pair without any likeness of names
 * @param leftoverWords the factor where each name has a word that is found nowhere on the other side
 * @param namedInDescription the score of a column whose name is found only in the other's description
 * @param sameSubject the score of two ids of one thing
 * @param sameInitials the score of an id such as pid and an id of a thing with those initials
 * @param bothKeys the score of two ids that are each their table's key
 * @param bothMainTimes the score of two times that each date their table's rows
 * @param idAgainstOther the factor where only one column is an id
 * @param rowIdAgainstOther the same where that id is known to identify the rows of a table
 * @param keyAgainstReference the factor for a key and a reference
 * @param otherRole the factor where only one column is a time, or one is an id and the other counts such things
 * @param dateAgainstTimestamp the factor for two times of which only one has a time of day
 * @param contraryNames the factor for names that the ontology knows as different things
 * @param unsupported the factor where the values of neither kind nor content bear a pair out
 * @param samePattern the evidence of texts whose digits are all in one pattern, such as 123-45-6789
 * @param repeatWeight the share of the score of two references that depends on their repeating equally often
 * @param titleWeight the affinity that equal names give two tables whose columns have no word in common
 * @param mentionWeight the affinity of two tables if each one's name is in all the other's column descriptions
 * @param unrelatedTables the factor for columns of tables with no affinity
 * @param leastRanked the least score of a candidate
 * @param leastProposed the least score at which a column without a partner is proposed for a candidate
 * @param leastAffinity the least affinity of two tables of whole schemas that are paired
 * @param pairedColumnsWeight added to the affinity in pairing them, times the mean score of the source's columns
 * @param leastInPairedTables the least score at which columns of such tables are proposed
 * @param keptBonus added to the score of a doubtful proposal, which another must beat to replace it
 */
public record RankingScores(
        double descriptionWeight,
        double leftoverWords,
        double namedInDescription,
        double sameSubject,
        double sameInitials,
        double bothKeys,
        double bothMainTimes,
        double idAgainstOther,
        double rowIdAgainstOther,
        double keyAgainstReference,
        double otherRole,
        double dateAgainstTimestamp,
        double contraryNames,
        double unsupported,
        double samePattern,
        double repeatWeight,
        double titleWeight,
        double mentionWeight,
        double unrelatedTables,
        double leastRanked,
        double leastProposed,
        double leastAffinity,
        double pairedColumnsWeight,
        double leastInPairedTables,
        double keptBonus) {
    static final RankingScores DEFAULT = new RankingScores(
            /* descriptionWeight= */ 0.5,
            /* leftoverWords= */ 0.8,
            /* namedInDescription= */ 0.45,
            /* sameSubject= */ 0.85,
            /* sameInitials= */ 0.55,
            /* bothKeys= */ 0.7,
            /* bothMainTimes= */ 0.6,
            /* idAgainstOther= */ 0.85,
            /* rowIdAgainstOther= */ 0.65,
            /* keyAgainstReference= */ 0.7,
            /* otherRole= */ 0.4,
            /* dateAgainstTimestamp= */ 0.9,
            /* contraryNames= */ 0.6,
            /* unsupported= */ 0.9,
            /* samePattern= */ 0.3,
            /* repeatWeight= */ 0.1,
            /* titleWeight= */ 0.7,
            /* mentionWeight= */ 0.5,
            /* unrelatedTables= */ 0.4,
            /* leastRanked= */ 0.1,
            /* leastProposed= */ 0.5,
            /* leastAffinity= */ 0.3,
            /* pairedColumnsWeight= */ 0.5,
            /* leastInPairedTables= */ 0.4,
            /* keptBonus= */ 0.03);
}
