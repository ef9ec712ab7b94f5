package dev.tributary.operators.link;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Takes from a text what two spellings of it may differ in: case, accents, width and punctuation. */
final class Folding {
    private static final Splitter SPACES = Splitter.on(' ').omitEmptyStrings();

    /** The letters that Unicode does not decompose, and the plain ones that are written for them. */
    private static final Map<Integer, String> PLAIN = Map.of(
            (int) 'ß', "ss", (int) 'æ', "ae", (int) 'œ', "oe", (int) 'ø', "o", (int) 'ł', "l", (int) 'đ', "d",
            (int) 'ı', "i", (int) 'þ', "th", (int) 'ð', "d", (int) 'ς', "σ");

    private Folding() {}

    /** Only the letters and digits: {@code O'Brien-Müller} gives {@code obrienmuller}. */
    static String letters(String text) {
        return fold(text, false);
    }

    /** The words, with one space between them. */
    static String spaced(String text) {
        return fold(text, true);
    }

    static List<String> words(String spaced) {
        return SPACES.splitToList(spaced);
    }

    static int hash(String text) {
        return Hashing.murmur3_32_fixed().hashUnencodedChars(text).asInt();
    }

    /** Spreads the bits of a number evenly, as SplitMix64 does. */
    static long mix(long seed) {
        return new SplittableRandom(seed).nextLong();
    }

    static boolean hasDigit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isDigit(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the text is in a script that has a syllable in each character and no spaces between words. */
    static boolean isSyllabic(String text) {
        return !text.isEmpty() && text.charAt(0) >= '\u3040' && text.charAt(0) <= '\ud7a3';
    }

    private static String fold(String text, boolean spaces) {
        boolean ascii = CharMatcher.ascii().matchesAllOf(text);
        String source = ascii ? text : Normalizer.normalize(text, Normalizer.Form.NFKD);
        StringBuilder folded = new StringBuilder(source.length());
        boolean gap = false;
        for (int i = 0; i < source.length(); ) {
            int point = source.codePointAt(i);
            i += Character.charCount(point);
            if (Character.isLetterOrDigit(point) || (!ascii && isVowelSign(point))) {
                if (gap && spaces && !folded.isEmpty()) {
                    folded.append(' ');
                }
                gap = false;
                append(folded, Character.toLowerCase(point));
            } else {
                gap |= point != '\'' && point != '’' && Character.getType(point) != Character.NON_SPACING_MARK;
            }
        }
        return ascii ? folded.toString() : Normalizer.normalize(folded, Normalizer.Form.NFC);
    }

    private static void append(StringBuilder folded, int point) {
        if (point < 128) {
            folded.append((char) point);
        } else if (Character.isDigit(point)) {
            folded.append(Character.digit(point, 10));
        } else {
            folded.append(PLAIN.getOrDefault(point, Character.toString(point)));
        }
    }

    /** From Devanagari on, a mark is part of the spelling, where in Latin, Hebrew or Arabic it is often left out. */
    private static boolean isVowelSign(int point) {
        int type = Character.getType(point);
        return point >= 0x900 && (type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK);
    }
}
