package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.util.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The part of {@link SlotRule} that bounds the earlier saves. Near copies of other saves go first, then finished games,
 * and then what holds the least progress of its own. Forks, and saves that cannot be read, never go.
 */
final class EarlierSaveLimit {
    /** A save with no more progress of its own is what a retry leaves behind. */
    private static final int NEAR_COPY = 3;

    private record Candidate(StoredSave save, boolean isNearCopy, boolean isFinished, long ownProgress) {}

    private static final Comparator<Candidate> FIRST_TO_GO = Comparator.comparing((Candidate one) -> !one.isNearCopy)
            .thenComparing(one -> !one.isFinished)
            .thenComparingLong(Candidate::ownProgress)
            .thenComparing(Candidate::save, StoredSave.OLDEST_FIRST);

    /** Of two near copies of each other, the one that is to stay comes last. */
    private static final Comparator<StoredSave> LAST_TO_STAY = Comparator.comparingLong(
                    (StoredSave save) -> envelopeOf(save).progress())
            .thenComparing(save -> save.is(SaveKey.Kind.AUTO))
            .thenComparing(StoredSave.OLDEST_FIRST);

    private EarlierSaveLimit() {}

    /** One at a time, since of two copies of a game only the first is spare. */
    static List<Resolution.Dropped> surplus(List<StoredSave> current, List<StoredSave> kept) {
        var droppable =
                new ArrayList<>(kept.stream().filter(EarlierSaveLimit::mayGo).collect(toImmutableList()));
        var staying = new ArrayList<>(Lists.concat(current, kept));
        var dropped = new ArrayList<Resolution.Dropped>();
        while (droppable.size() > SlotRule.MOST_EARLIER) {
            Candidate next = droppable.stream()
                    .map(save -> weigh(save, staying))
                    .min(FIRST_TO_GO)
                    .orElseThrow();
            droppable.removeIf(save -> save.key().equals(next.save.key()));
            staying.removeIf(save -> save.key().equals(next.save.key()));
            dropped.add(new Resolution.Dropped(next.save, !next.isNearCopy));
        }
        return dropped;
    }

    private static Candidate weigh(StoredSave save, List<StoredSave> staying) {
        Envelope own = envelopeOf(save);
        long least = own.progress();
        boolean isNearCopy = false;
        for (StoredSave other : staying) {
            if (other.content() instanceof Content.Valid relative
                    && relative.envelope().isOfOneGameWith(own)
                    && !other.key().equals(save.key())
                    && !mayGoInFavourOf(other, save)) {
                least = Math.min(least, own.progressBeyond(relative.envelope()));
                isNearCopy = least <= NEAR_COPY;
            }
        }
        return new Candidate(save, isNearCopy, own.status() == Envelope.Status.FINISHED, least);
    }

    /** Writers that see the folder at different times must not each drop one of two copies because the other is there. */
    private static boolean mayGoInFavourOf(StoredSave spare, StoredSave keeper) {
        return mayGo(spare)
                && envelopeOf(spare).progressBeyond(envelopeOf(keeper)) <= NEAR_COPY
                && LAST_TO_STAY.compare(spare, keeper) < 0;
    }

    private static boolean mayGo(StoredSave save) {
        return save.isReadable() && (save.is(SaveKey.Kind.AUTO) || save.key().has(SaveKey.Cause.REPLACED));
    }

    private static Envelope envelopeOf(StoredSave save) {
        return save.content().envelopeIfReadable().orElseThrow();
    }
}
