package dev.kagari.core.player;

import dev.kagari.core.format.StampFormat;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.storage.Content;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Decides between the values that several writers have given one slot. Every device comes to the same answer, and no
 * clock has a say.
 *
 * @param winner with a stamp that knows of all the others
 * @param losers those that must be set aside before the slot is written
 */
public record SlotMerge(Version winner, List<Version> losers) {
    private static final Comparator<Version> BY_WORTH = Comparator.comparingInt(SlotMerge::rank)
            .thenComparing(
                    version -> version.content().envelopeIfSound().orElse(null),
                    Comparator.nullsFirst(Envelope.BY_PROGRESS))
            .thenComparingLong(version -> version.stamp().own().id());

    /**
     * Empty if only another version of the game, or another key, could judge.
     *
     * @param versions one or more, the shared store's first
     */
    public static Optional<SlotMerge> of(List<Version> versions) {
        boolean anySound = versions.stream().anyMatch(version -> version.content() instanceof Content.Sound);
        if (anySound && versions.stream().anyMatch(version -> isForeign(version) && !isReplaced(version, versions))) {
            return Optional.empty();
        }
        List<Version> current = versions.stream()
                .filter(version -> !isReplaced(version, versions))
                .toList();
        // Forks that three devices settled by turns can leave each knowing of another. All three are kept already.
        Version winner = current.isEmpty() ? versions.get(0) : current.get(0);
        var losers = new ArrayList<Version>();
        for (Version other : current) {
            if (other.isSameWriteAs(winner)) {
                continue;
            }
            boolean onward = other.content().continues(winner.content());
            boolean back = winner.content().continues(other.content());
            boolean otherWins = onward == back ? BY_WORTH.compare(other, winner) > 0 : onward;
            Version loser = otherWins ? winner : other;
            // A writer that keeps no stamps may have gone back on purpose, and cannot say so.
            boolean mayBeMeant = onward != back
                    && !StampFormat.isIn(loser.bytes())
                    && StampFormat.isIn((otherWins ? other : winner).bytes());
            if ((mayBeMeant || (!onward && !back)) && !(loser.content() instanceof Content.Gone)) {
                losers.add(loser);
            }
            winner = otherWins ? other : winner;
        }
        Stamp knowing =
                winner.stamp().knowing(versions.stream().map(Version::stamp).toList());
        return Optional.of(new SlotMerge(new Version(winner.bytes(), knowing, winner.content()), losers));
    }

    /** What cannot be read replaces nothing, whatever its stamp claims. */
    private static boolean isReplaced(Version version, List<Version> versions) {
        return versions.stream()
                .anyMatch(other -> !other.isSameWriteAs(version)
                        && other.covers(version)
                        && (!(other.content() instanceof Content.Unreadable)
                                || !(version.content() instanceof Content.Sound)));
    }

    private static boolean isForeign(Version version) {
        return version.content() instanceof Content.Unreadable
                && !version.content().isDamaged();
    }

    /** A delete gives way to whatever it did not know of. */
    private static int rank(Version version) {
        return version.content() instanceof Content.Sound ? 2 : version.content() instanceof Content.Gone ? 0 : 1;
    }
}
