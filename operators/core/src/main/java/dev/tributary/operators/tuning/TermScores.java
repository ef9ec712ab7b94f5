package dev.tributary.operators.tuning;

/**
 * How the single words of names and descriptions are read and compared when candidates are ranked.
 *
 * @param shortestPart the fewest letters of a word that is split off another, or that abbreviates one
 * @param longestGlued a word with more letters is not split
 * @param mostWords how many words of a description are read
 * @param sameSense the likeness of two words with one stem or one concept
 * @param clipped the likeness of a word and its beginning
 * @param related the factor for the closeness of two different concepts
 * @param lightWeight the factor for the weight of a word such as "code" or "id"
 * @param titleWeight the factor for the weight of a word that repeats the name of its own table
 * @param inTitle the factor for a word that is found in the name of the other column's table
 * @param inDescription the factor for a word that is found in the other column's description
 * @param inCodes the factor for a word that is found among the other column's codes
 * @param mostCodes a column with more distinct values has no codes that are read as words
 */
public record TermScores(
        int shortestPart,
        int longestGlued,
        int mostWords,
        double sameSense,
        double clipped,
        double related,
        double lightWeight,
        double titleWeight,
        double inTitle,
        double inDescription,
        double inCodes,
        int mostCodes) {
    static final TermScores DEFAULT = new TermScores(
            /* shortestPart= */ 3,
            /* longestGlued= */ 30,
            /* mostWords= */ 40,
            /* sameSense= */ 0.9,
            /* clipped= */ 0.7,
            /* related= */ 0.8,
            /* lightWeight= */ 0.4,
            /* titleWeight= */ 0.4,
            /* inTitle= */ 0.9,
            /* inDescription= */ 0.6,
            /* inCodes= */ 0.6,
            /* mostCodes= */ 12);
}
