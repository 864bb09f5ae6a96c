package dev.kagari.core.match;

import dev.kagari.core.trace.TextFingerprint;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How seldom each word, text and term occurs in a story. Agreement in something rare says more. */
public final class WordFrequencies {
    private final double[] weights = new double[TextFingerprint.WORD_CODES];
    private final Map<TextFingerprint, Integer> texts = new HashMap<>();
    private final Map<String, Integer> terms = new HashMap<>();
    private final double rarest;

    public WordFrequencies(Collection<TextFingerprint> allTexts, Collection<String> allTerms) {
        int[] words = new int[TextFingerprint.WORD_CODES];
        for (TextFingerprint text : allTexts) {
            texts.merge(text, 1, Integer::sum);
            Arrays.stream(text.wordCodes()).distinct().forEach(word -> words[word]++);
        }
        allTerms.forEach(term -> terms.merge(term, 1, Integer::sum));
        int total = Math.max(2, allTexts.size());
        rarest = Math.log1p(total);
        Arrays.setAll(weights, word -> words[word] <= 1 ? rarest : Math.log1p((double) total / words[word]));
    }

    public boolean has(TextFingerprint text) {
        return texts.containsKey(text);
    }

    /** Whether a text is in the story once, and is long enough to be the very one. It has then not been reworded. */
    public boolean isStillWritten(TextFingerprint text) {
        return isUnique(text) && text.wordCodes().length > 3;
    }

    public boolean isUnique(TextFingerprint text) {
        return texts.getOrDefault(text, 0) == 1;
    }

    /** From 0 to 1: the share of their words that two texts have in common, each word weighted by its rarity. */
    public double likeness(TextFingerprint one, TextFingerprint other) {
        if (one.equals(other)) {
            return 1;
        }
        int[] mine = one.wordCodes();
        int[] theirs = other.wordCodes();
        double all = weight(mine) + weight(theirs);
        double shared = 0;
        for (int word : mine) {
            for (int i = 0; i < theirs.length; i++) {
                if (theirs[i] == word) {
                    shared += 2 * weights[word];
                    theirs[i] = -1;
                    break;
                }
            }
        }
        // Only the very same text is wholly alike.
        return all == 0 ? 0 : 0.99 * shared / all;
    }

    /** From 0 to 1: of the words of one text that no rival has, the weighted share that another has. */
    double kept(TextFingerprint text, TextFingerprint other, List<TextFingerprint> rivals) {
        var common = new BitSet();
        rivals.forEach(rival -> Arrays.stream(rival.wordCodes()).forEach(common::set));
        int[] own = Arrays.stream(text.wordCodes())
                .filter(word -> !common.get(word))
                .toArray();
        var theirs = new BitSet();
        Arrays.stream(other.wordCodes()).forEach(theirs::set);
        return own.length == 0
                ? 0
                : weight(Arrays.stream(own).filter(theirs::get).toArray()) / weight(own);
    }

    /** From 0 to 1: how well a text marks out its place in the story. Two rare words do so fully, and "Yes" hardly. */
    double information(TextFingerprint text) {
        double ofWords = Math.min(1, weight(text.wordCodes()) / (2 * rarest));
        return Math.max(ofWords, text.isBlank() ? 0 : 0.1) / Math.sqrt(texts.getOrDefault(text, 1));
    }

    double information(String term) {
        return 1 / Math.sqrt(terms.getOrDefault(term, 1));
    }

    private double weight(int[] some) {
        double sum = 0;
        for (int word : some) {
            sum += weights[word];
        }
        return sum;
    }
}
