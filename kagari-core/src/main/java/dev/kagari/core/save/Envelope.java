package dev.kagari.core.save;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import dev.kagari.core.history.JournalSpan;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What storage needs to know of a save.
 *
 * @param decisions how many selections and answers, or commits, lie behind it
 * @param steps the length of a story's backlog
 * @param moments how much undo history it carries
 * @param span where its history is persisted, if it is
 */
public record Envelope(
        Lineage lineage,
        SlotInfo info,
        int decisions,
        int steps,
        int moments,
        @Nullable JournalSpan span) {
    public static final Comparator<Envelope> BY_PROGRESS =
            Comparator.comparingInt(Envelope::decisions).thenComparingInt(Envelope::steps);

    Envelope with(SlotInfo newInfo, int newMoments, @Nullable JournalSpan newSpan) {
        return new Envelope(lineage, requireNonNull(newInfo), decisions, steps, newMoments, newSpan);
    }

    public Envelope withThumbnail(Thumbnail thumbnail) {
        return with(
                new SlotInfo(info.time(), info.speaker(), info.text(), thumbnail, info.name(), info.story()),
                moments,
                span);
    }
}
