package dev.kagari.core.trace;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A short fingerprint of a text, which tells whether another is the same or a rewording: a hash of the whole, and one
 * of each of the first words. It is worked out on first use, which is seldom on the game's thread.
 */
public final class TextFingerprint {
    /** How many values a word's hash can have. */
    public static final int WORD_CODES = 1 << 12;

    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    private static final int[] VALUES =
            IntStream.range(0, 128).map(DIGITS::indexOf).toArray();
    private static final int BITS_PER_DIGIT = 6;
    private static final int HASH_DIGITS = 6;
    private static final int WORD_DIGITS = 2;
    private static final int TERM_DIGITS = 4;
    private static final int MAX_WORDS = 12;
    private static final Pattern CODE = Pattern.compile("[\\w-]{6}(?:[\\w-]{2}){0,12}");

    private static final String BLANK = encode("");

    private final @Nullable String text;

    // Threads may race to fill this in, and all get the same value.
    private @Nullable String code;

    private TextFingerprint(@Nullable String text, @Nullable String code) {
        this.text = text;
        this.code = code;
    }

    public static TextFingerprint of(String text) {
        return new TextFingerprint(text, null);
    }

    /** Reads what {@link #code} wrote. */
    public static Optional<TextFingerprint> parse(String code) {
        return CODE.matcher(code).matches() ? Optional.of(new TextFingerprint(null, code)) : Optional.empty();
    }

    public String code() {
        String known = code;
        if (known == null) {
            known = encode(requireNonNull(text));
            code = known;
        }
        return known;
    }

    /** The code for one who will not ask again, so that a long trace is not made to hold it. */
    public String codeOnce() {
        return Objects.requireNonNullElseGet(code, () -> encode(requireNonNull(text)));
    }

    /** A hash of a few digits, for a term that is only ever compared. */
    public static String term(String term) {
        var code = new StringBuilder();
        append(code, Fnv.add(Fnv.START, term), TERM_DIGITS);
        return code.toString();
    }

    /** The part of the code that stands for the whole text. */
    public String hash() {
        return code().substring(0, HASH_DIGITS);
    }

    public boolean isBlank() {
        return code().equals(BLANK);
    }

    /** The hash of each word, in a new array. */
    public int[] wordCodes() {
        String own = code();
        int[] codes = new int[words()];
        for (int i = 0; i < codes.length; i++) {
            int at = HASH_DIGITS + i * WORD_DIGITS;
            codes[i] = VALUES[own.charAt(at)] << BITS_PER_DIGIT | VALUES[own.charAt(at + 1)];
        }
        return codes;
    }

    /** Keys by which to look for this text: its hash, and the hashes of its first and its last two words. */
    public Stream<String> keys() {
        String own = code();
        return words() < 3
                ? Stream.of(hash())
                : Stream.of(
                        hash(),
                        "<" + own.substring(HASH_DIGITS, HASH_DIGITS + 2 * WORD_DIGITS),
                        ">" + own.substring(own.length() - 2 * WORD_DIGITS));
    }

    /** Whether this is the print of that very text. */
    public boolean matches(String other) {
        if (text != null) {
            return text.equals(other);
        }
        long hash = Fnv.fold(Fnv.add(Fnv.START, other), HASH_DIGITS * BITS_PER_DIGIT);
        String own = code();
        for (int i = 0; i < HASH_DIGITS; i++) {
            if (own.charAt(i) != digit(hash, HASH_DIGITS - 1 - i)) {
                return false;
            }
        }
        return true;
    }

    /** From 0 to 1: the longest run of words, not necessarily adjacent, that both have, over their mean length. */
    public double likeness(TextFingerprint other) {
        if (code().equals(other.code())) {
            return 1;
        }
        int mine = words();
        int theirs = other.words();
        int[] longest = new int[theirs + 1];
        for (int i = 0; i < mine; i++) {
            int diagonal = 0;
            for (int j = 0; j < theirs; j++) {
                int above = longest[j + 1];
                longest[j + 1] = word(i) == other.word(j) ? diagonal + 1 : Math.max(above, longest[j]);
                diagonal = above;
            }
        }
        return 2.0 * longest[theirs] / Math.max(1, mine + theirs);
    }

    /** What this line says beyond repeating an option, as ink's lines often do; empty if that is all it does. */
    Optional<TextFingerprint> afterRepeating(TextFingerprint option) {
        int shared = 0;
        while (shared < Math.min(words(), option.words()) && word(shared) == option.word(shared)) {
            shared++;
        }
        if (shared == words() && shared == option.words()) {
            return Optional.empty();
        }
        if (shared == words() || (shared < option.words() && shared < 2)) {
            return Optional.of(this);
        }
        String rest = code().substring(HASH_DIGITS + shared * WORD_DIGITS);
        return Optional.of(new TextFingerprint(null, code().substring(0, HASH_DIGITS) + rest));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TextFingerprint print && code().equals(print.code());
    }

    @Override
    public int hashCode() {
        return code().hashCode();
    }

    @Override
    public String toString() {
        return code();
    }

    private int words() {
        return (code().length() - HASH_DIGITS) / WORD_DIGITS;
    }

    private int word(int index) {
        int at = HASH_DIGITS + index * WORD_DIGITS;
        return code().charAt(at) << Character.SIZE | code().charAt(at + 1);
    }

    private static String encode(String text) {
        int full = HASH_DIGITS + MAX_WORDS * WORD_DIGITS;
        var code = new StringBuilder(full);
        append(code, Fnv.add(Fnv.START, text), HASH_DIGITS);
        int at = 0;
        while (at < text.length() && code.length() < full) {
            char first = text.charAt(at++);
            if (Character.isLetterOrDigit(first)) {
                long word = Fnv.add(Fnv.START, Character.toLowerCase(first));
                while (!standsAlone(first) && at < text.length() && continuesWord(text.charAt(at))) {
                    word = Fnv.add(word, Character.toLowerCase(text.charAt(at++)));
                }
                append(code, word, WORD_DIGITS);
            }
        }
        return code.toString();
    }

    private static boolean continuesWord(char c) {
        return Character.isLetterOrDigit(c) && !standsAlone(c);
    }

    /** Thai, Lao, Burmese, Khmer, Japanese and Chinese have no spaces, so each character counts as a word. */
    private static boolean standsAlone(char c) {
        return (c >= 0x0E00 && c <= 0x109F) || (c >= 0x1780 && c <= 0x17FF) || (c >= 0x3040 && c <= 0x9FFF);
    }

    private static void append(StringBuilder code, long hash, int digits) {
        long folded = Fnv.fold(hash, digits * BITS_PER_DIGIT);
        for (int place = digits - 1; place >= 0; place--) {
            code.append(digit(folded, place));
        }
    }

    private static char digit(long value, int place) {
        return DIGITS.charAt((int) (value >>> (place * BITS_PER_DIGIT)) & (DIGITS.length() - 1));
    }
}
