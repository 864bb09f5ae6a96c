package dev.kagari.core.match;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.TextFingerprint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Pairs the options of two versions of one menu. A clue counts only as far as it favours one option over its siblings:
 * beside "Accuse the cook", "Accuse the widow" resembles "Accuse the butler" for nothing.
 */
public final class OptionPairs {
    private static final double ENOUGH = 0.45;
    private static final double MARGIN = 0.1;
    private static final double RELATED = 0.3;
    /** Where two labels are swapped, what the player saw happen counts for more than the label. */
    private static final double RESPONSE = 1.2;

    private static final double LOGIC = 0.6;
    private static final double AGAINST = 0.3;

    private record Pair(int old, int now, double score) {}

    private final WordFrequencies frequencies;
    private final List<LandmarkFingerprint> old;
    private final List<LandmarkFingerprint> now;
    private final int[] counterparts;
    private final int[] claimants;

    private OptionPairs(WordFrequencies frequencies, List<LandmarkFingerprint> old, List<LandmarkFingerprint> now) {
        this.frequencies = frequencies;
        this.old = old;
        this.now = now;
        counterparts = new int[old.size()];
        claimants = new int[now.size()];
        Arrays.fill(counterparts, -1);
        Arrays.fill(claimants, -1);
    }

    /** For each old option, the index of the new one that it has become, or -1. */
    public static int[] of(WordFrequencies frequencies, List<LandmarkFingerprint> old, List<LandmarkFingerprint> now) {
        var pairs = new OptionPairs(frequencies, old, now);
        pairs.pairWhereUnique(
                (one, other) -> !one.stableId().isEmpty() && one.stableId().equals(other.stableId()));
        pairs.pairWhereUnique((one, other) -> one.digest() == other.digest());
        pairs.pairByClues();
        pairs.pairWhereUnique((one, other) ->
                one.text().equals(other.text()) && one.condition().equals(other.condition()));
        pairs.pairWhereUnique(
                (one, other) -> isUnderTheSameCondition(one, other) && pairs.differsOnlyInItsLabel(one, other));
        pairs.pairTheRestInOrder(pairs::differsOnlyInItsLabel);
        pairs.pairWhereUnique(pairs::differsOnlyInItsLabel);
        return pairs.counterparts;
    }

    /** The same for a menu whose words say nothing, since all of them have changed. */
    public static int[] ofTranslated(
            WordFrequencies frequencies, List<LandmarkFingerprint> old, List<LandmarkFingerprint> now) {
        var pairs = new OptionPairs(frequencies, old, now);
        pairs.pairWhereUnique(
                (one, other) -> !one.stableId().isEmpty() && one.stableId().equals(other.stableId()));
        // Names come through a translation as they are.
        pairs.pairWhereUnique((one, other) -> one.text().equals(other.text()));
        pairs.pairWhereUnique(
                (one, other) -> !one.logic().isEmpty() && one.logic().equals(other.logic()));
        pairs.pairWhereUnique(OptionPairs::isUnderTheSameCondition);
        pairs.pairWhereUnique((one, other) -> one.isRead() && one.shape().equals(other.shape()));
        pairs.pairTheRestInOrder(
                (one, other) -> one.logic().size() == other.logic().size()
                        && (!(one.isRead() || other.isRead())
                                || (!one.logic().isEmpty() && one.logic().equals(other.logic()))
                                || one.shape().equals(other.shape())));
        return pairs.counterparts;
    }

    private void pairWhereUnique(BiPredicate<LandmarkFingerprint, LandmarkFingerprint> same) {
        for (int i : unpaired()) {
            LandmarkFingerprint option = old.get(i);
            int[] found = Arrays.stream(unclaimed())
                    .filter(j -> mayBe(option, now.get(j)) && same.test(option, now.get(j)))
                    .toArray();
            if (found.length == 1
                    && Arrays.stream(unpaired()).noneMatch(k -> k != i && same.test(old.get(k), now.get(found[0])))) {
                pair(i, found[0]);
            }
        }
    }

    private void pairByClues() {
        var pairs = new ArrayList<Pair>();
        for (int i : unpaired()) {
            for (int j : unclaimed()) {
                if (mayBe(old.get(i), now.get(j))) {
                    pairs.add(new Pair(i, j, score(i, j)));
                }
            }
        }
        pairs.removeIf(pair -> pair.score < ENOUGH);
        pairs.sort(Comparator.comparingDouble(Pair::score).reversed());
        for (Pair pair : pairs) {
            if (isFree(pair)
                    && pairs.stream()
                            .noneMatch(rival -> (rival.old == pair.old) != (rival.now == pair.now)
                                    && isFree(rival)
                                    && rival.score > pair.score - MARGIN)) {
                pair(pair.old, pair.now);
            }
        }
    }

    private void pairTheRestInOrder(BiPredicate<LandmarkFingerprint, LandmarkFingerprint> fits) {
        // Those that have kept their text go first, since options with one text have only their order to go by.
        for (TextFingerprint text : Arrays.stream(unpaired())
                .mapToObj(i -> old.get(i).text())
                .distinct()
                .collect(toImmutableList())) {
            pairInOrder(option -> option.text().equals(text), (one, other) -> true);
        }
        pairInOrder(option -> true, fits);
    }

    private void pairInOrder(
            Predicate<LandmarkFingerprint> among, BiPredicate<LandmarkFingerprint, LandmarkFingerprint> fits) {
        int[] mine =
                Arrays.stream(unpaired()).filter(i -> among.test(old.get(i))).toArray();
        int[] theirs =
                Arrays.stream(unclaimed()).filter(j -> among.test(now.get(j))).toArray();
        for (int k = 0; mine.length == theirs.length && k < mine.length; k++) {
            LandmarkFingerprint one = old.get(mine[k]);
            LandmarkFingerprint other = now.get(theirs[k]);
            if (mayBe(one, other) && fits.test(one, other)) {
                pair(mine[k], theirs[k]);
            }
        }
    }

    private double score(int index, int candidate) {
        LandmarkFingerprint option = old.get(index);
        LandmarkFingerprint other = now.get(candidate);
        double text = advantage(option, candidate, part -> List.of(part.text()));
        double response = advantage(option, candidate, LandmarkFingerprint::after);
        double readers = advantage(option, candidate, LandmarkFingerprint::readers);
        double logic = overlap(option.logic(), other.logic());
        boolean leadsInLogic = IntStream.range(0, now.size())
                .noneMatch(j ->
                        j != candidate && overlap(option.logic(), now.get(j).logic()) >= logic);
        // A replacement may well do what the old option did, but it has words of its own.
        boolean saysSomethingElse = !other.after().isEmpty() && likeness(option.after(), other.after()) < RELATED;
        boolean doesSomethingElse =
                logic == 0 && !option.logic().isEmpty() && !other.logic().isEmpty();
        double words = text + RESPONSE * (response + readers);
        return words
                + (leadsInLogic && !(words == 0 && saysSomethingElse) ? LOGIC * logic : 0)
                + (isUnderTheSameCondition(option, other) ? 2 * MARGIN : 0)
                - (saysSomethingElse && !option.after().isEmpty() ? AGAINST : 0)
                - (doesSomethingElse ? AGAINST : 0);
    }

    /** From 0 to 1: how much a new option has kept of what no other has of an old one's texts. */
    private double advantage(
            LandmarkFingerprint option, int candidate, Function<LandmarkFingerprint, List<TextFingerprint>> clue) {
        List<TextFingerprint> mine = clue.apply(option);
        List<TextFingerprint> theirs = clue.apply(now.get(candidate));
        // Where a lookalike has been paired, its partner is no rival.
        List<TextFingerprint> rivals = IntStream.range(0, now.size())
                .filter(j -> j != candidate
                        && !(claimants[j] >= 0
                                && clue.apply(old.get(claimants[j])).equals(mine)))
                .mapToObj(j -> clue.apply(now.get(j)))
                .flatMap(List::stream)
                .collect(toImmutableList());
        double best = 0;
        for (int i = 0; i < mine.size(); i++) {
            for (int j = 0; j < theirs.size(); j++) {
                TextFingerprint text = mine.get(i);
                if (!rivals.contains(text) && frequencies.likeness(text, theirs.get(j)) >= RELATED) {
                    double kept = text.equals(theirs.get(j))
                            ? 1
                            : Math.min(0.95, 1.5 * frequencies.kept(text, theirs.get(j), rivals));
                    best = Math.max(best, kept * (1 - 0.1 * (i + j)));
                }
            }
        }
        return best;
    }

    private static boolean isUnderTheSameCondition(LandmarkFingerprint one, LandmarkFingerprint other) {
        return !one.condition().isEmpty() && one.condition().equals(other.condition());
    }

    private boolean differsOnlyInItsLabel(LandmarkFingerprint one, LandmarkFingerprint other) {
        boolean isFormula = old.stream()
                .anyMatch(sibling ->
                        !sibling.text().equals(one.text()) && sibling.text().likeness(one.text()) >= 0.5);
        return !one.text().isBlank()
                && !other.text().isBlank()
                && old.stream().noneMatch(sibling -> sibling.text().equals(other.text()))
                && one.logic().equals(other.logic())
                && (other.readers().isEmpty() || likeness(one.readers(), other.readers()) >= RELATED)
                && (other.after().isEmpty()
                        ? !isFormula
                        : (!one.after().isEmpty()
                                && one.after().get(0).equals(other.after().get(0))));
    }

    private double likeness(List<TextFingerprint> mine, List<TextFingerprint> theirs) {
        double best = 0;
        for (int i = 0; i < mine.size(); i++) {
            for (int j = 0; j < theirs.size(); j++) {
                // What comes later may be what all the options lead to.
                best = Math.max(best, frequencies.likeness(mine.get(i), theirs.get(j)) * (1 - 0.1 * (i + j)));
            }
        }
        return best;
    }

    private static double overlap(List<String> mine, List<String> theirs) {
        return 2.0 * mine.stream().filter(theirs::contains).count() / Math.max(1, mine.size() + theirs.size());
    }

    /** An author's ID marks an option as itself and no other. */
    private static boolean mayBe(LandmarkFingerprint one, LandmarkFingerprint other) {
        return one.stableId().isEmpty()
                || other.stableId().isEmpty()
                || one.stableId().equals(other.stableId());
    }

    private boolean isFree(Pair pair) {
        return counterparts[pair.old] < 0 && claimants[pair.now] < 0;
    }

    private void pair(int mine, int theirs) {
        counterparts[mine] = theirs;
        claimants[theirs] = mine;
    }

    private int[] unpaired() {
        return IntStream.range(0, old.size()).filter(i -> counterparts[i] < 0).toArray();
    }

    private int[] unclaimed() {
        return IntStream.range(0, now.size()).filter(j -> claimants[j] < 0).toArray();
    }
}
