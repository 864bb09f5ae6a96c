package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.toSet;

import dev.kagari.api.Divergence;
import dev.kagari.core.save.Content;
import dev.kagari.core.slots.SaveKey.Kind;
import dev.kagari.core.util.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of {@link SlotRule} that weighs saves which all claim one slot, by their stamps and their lineage. */
final class SlotClaims {
    /** A delete gives way to whatever it did not know of. */
    private static final Comparator<StoredSave> BY_STRENGTH = Comparator.comparing(
                    (StoredSave save) -> !save.isTombstone())
            .thenComparing(StoredSave.BY_PROGRESS)
            .thenComparingLong(StoredSave::id);

    private final List<StoredSave> claims;
    private final @Nullable StoredSave chosen;

    /** The ends of the lines of play that no later writer knew of. */
    private final List<StoredSave> heads;

    /** {@code claims} are in the order of their stores, or for autosaves oldest first. */
    SlotClaims(List<StoredSave> claims, List<List<StoredSave>> stores, @Nullable StoredSave chosen) {
        this.claims = claims;
        this.chosen = chosen;
        // Of autosaves without stamps, only the newest of a store counts: its writer had the others before it.
        Set<Long> newest = stores.stream()
                .flatMap(
                        store -> store.stream()
                                .filter(save -> save.is(Kind.AUTO) && save.isReadable())
                                .max(StoredSave.OLDEST_FIRST)
                                .stream())
                .map(StoredSave::id)
                .collect(toSet());
        heads = claims.stream()
                .filter(save -> save.is(Kind.MANUAL) || !save.stamp().isImplied() || newest.contains(save.id()))
                .filter(save -> Lists.reverse(claims).stream()
                        .noneMatch(other -> knew(other, save) || (descends(other, save) && !knew(save, other))))
                .collect(toImmutableList());
    }

    /** What keeps a manual slot from being resolved: a save that only a newer game or another key could judge. */
    static Optional<Divergence.Unreadable> obstacleAmong(List<StoredSave> saves) {
        for (StoredSave save : saves) {
            if (save.is(Kind.MANUAL)
                    && save.content() instanceof Content.Unreadable foreign
                    && !foreign.isDamaged()
                    && !isKnown(save, saves)
                    && saves.stream().anyMatch(StoredSave::isReadable)) {
                return Optional.of(foreign.problem());
            }
        }
        return Optional.empty();
    }

    /** The save that has the slot. A manual one gets a stamp that knows of all the others. */
    Optional<StoredSave> winner() {
        return Optional.ofNullable(chosen)
                .or(() -> heads.stream().max(BY_STRENGTH))
                // Forks that three devices resolved by turns can leave each knowing of another. All are kept already.
                .or(() -> Lists.reverse(claims).stream()
                        .filter(save -> save.is(Kind.MANUAL))
                        .findFirst())
                .map(winner -> winner.is(Kind.MANUAL)
                        ? winner.withStamp(winner.stamp()
                                .knowing(claims.stream().map(StoredSave::stamp).collect(toImmutableList())))
                        : winner);
    }

    /** Those that must be kept for the player to pick. The newest autosave is one, as it will leave the rotation. */
    List<StoredSave> sidesOfFork(StoredSave winner) {
        if (winner.is(Kind.AUTO)) {
            return heads.size() > 1 ? heads : List.of();
        }
        return claims.stream()
                .filter(save -> save.id() != winner.id() && !save.isTombstone() && !isKnown(save, claims))
                // The player gives up only the very save that was shown, and not all that its writer knew of.
                .filter(save -> chosen == null
                        || !chosen.stamp().known().contains(save.stamp().own()))
                .filter(save -> Lists.concat(claims, List.of(winner)).stream()
                        .noneMatch(other -> standsInFor(other, save, winner)))
                .collect(toImmutableList());
    }

    private boolean standsInFor(StoredSave other, StoredSave save, StoredSave winner) {
        // A writer that keeps no stamps may have gone back on purpose, and cannot say so.
        boolean mayHaveGoneBack =
                other.isStamped() && !save.isStamped() && !save.content().continues(other.content());
        return !mayHaveGoneBack
                && (other.id() == winner.id()
                        ? other.content().continues(save.content())
                        : (descends(other, save) && !isKnown(other, claims)));
    }

    private static boolean isKnown(StoredSave save, List<StoredSave> all) {
        return all.stream().anyMatch(other -> knew(other, save));
    }

    /** What cannot be read replaces nothing that can, whatever its stamp claims. */
    private static boolean knew(StoredSave later, StoredSave save) {
        return later.id() != save.id()
                && later.stamp().covers(save.stamp().own())
                && !(later.content() instanceof Content.Unreadable && save.isReadable());
    }

    /** Of two saves of one state, the stronger counts as the descendant. */
    private static boolean descends(StoredSave later, StoredSave save) {
        return later.content().continues(save.content())
                && (!save.content().continues(later.content()) || BY_STRENGTH.compare(later, save) > 0);
    }
}
