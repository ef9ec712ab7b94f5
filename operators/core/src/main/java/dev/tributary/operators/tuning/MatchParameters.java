package dev.tributary.operators.tuning;

/**
 * The numbers by which the matcher decides, in the order in which it uses them. They are not settings: the same profiles
 * must give the same catalog everywhere. After changing one, run the matching benchmark.
 *
 * <p>Values are scored in four ways, each from 0 to 1. <em>Agreement</em> is how alike they are in type, format and
 * distribution. <em>Evidence</em> is how unlikely that agreement is by chance. <em>Plausibility</em> is whether they could
 * be one thing in any coding, and multiplies a pair's score. <em>Kinship</em> is how alike they are in codes or range, and
 * counts only for columns that found no partner.
 */
public record MatchParameters(
        ProfileParameters profiles,
        NameParsing parsing,
        SpellingScores spelling,
        NameScores names,
        ValueScores values,
        NumberScores numbers,
        TextScores texts,
        PairScores pairs,
        AcceptanceThresholds acceptance,
        LeftoverThresholds leftovers,
        TermScores terms,
        RankingScores ranking,
        CodingThresholds coding,
        UnitThresholds units,
        TableScores tables,
        MergeProposalThresholds merges,
        RecodingThresholds recoding,
        SuggestionThresholds suggestions,
        DuplicateThresholds duplicates,
        ReasonThresholds reasons,
        SearchLimits limits) {
    public static final MatchParameters DEFAULT = new MatchParameters(
            ProfileParameters.DEFAULT,
            NameParsing.DEFAULT,
            SpellingScores.DEFAULT,
            NameScores.DEFAULT,
            ValueScores.DEFAULT,
            NumberScores.DEFAULT,
            TextScores.DEFAULT,
            PairScores.DEFAULT,
            AcceptanceThresholds.DEFAULT,
            LeftoverThresholds.DEFAULT,
            TermScores.DEFAULT,
            RankingScores.DEFAULT,
            CodingThresholds.DEFAULT,
            UnitThresholds.DEFAULT,
            TableScores.DEFAULT,
            MergeProposalThresholds.DEFAULT,
            RecodingThresholds.DEFAULT,
            SuggestionThresholds.DEFAULT,
            DuplicateThresholds.DEFAULT,
            ReasonThresholds.DEFAULT,
            SearchLimits.DEFAULT);
}
