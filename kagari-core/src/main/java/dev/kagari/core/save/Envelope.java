package dev.kagari.core.save;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import dev.kagari.core.history.JournalSpan;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What storage needs to know of a save.
 *
 * @param decisions how many selections and answers, or commits, are behind it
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
        @Nullable JournalSpan span,
        Status status,
        String slotName) {
    /** Where in its game a save was made. */
    public enum Status {
        ORDINARY,
        /** Between two choices, only in case of a crash. The next autosave of its game replaces it. */
        INTERIM,
        /** At the story's end. */
        FINISHED
    }

    public Envelope(Lineage lineage, SlotInfo info, int decisions, int steps, int moments, @Nullable JournalSpan span) {
        this(lineage, info, decisions, steps, moments, span, Status.ORDINARY);
    }

    public Envelope(
            Lineage lineage,
            SlotInfo info,
            int decisions,
            int steps,
            int moments,
            @Nullable JournalSpan span,
            Status status) {
        this(lineage, info, decisions, steps, moments, span, status, "");
    }

    /** How much would be lost with this save if another of its game stayed. */
    public long progressBeyond(Envelope other) {
        long states = lineage.statesBeyond(other.lineage.points());
        return states == 0 ? 0 : Math.max(states, (long) decisions - other.decisions);
    }

    /** The states that were saved on the way here, or the decisions if they are more. */
    public long progress() {
        return Math.max(lineage.statesBeyond(List.of()), decisions);
    }

    public boolean isOfOneGameWith(Envelope other) {
        return lineage.playthrough() == other.lineage.playthrough();
    }

    public Envelope withMoments(int count) {
        return with(info, count, span);
    }

    public static final Comparator<Envelope> BY_PROGRESS =
            Comparator.comparingInt(Envelope::decisions).thenComparingInt(Envelope::steps);

    Envelope with(SlotInfo newInfo, int newMoments, @Nullable JournalSpan newSpan) {
        return new Envelope(lineage, requireNonNull(newInfo), decisions, steps, newMoments, newSpan, status, slotName);
    }

    public Envelope withThumbnail(Thumbnail thumbnail) {
        return with(info.withThumbnail(thumbnail), moments, span);
    }

    /** As the save of a named slot, whose key holds only a hash of the name. */
    public Envelope inSlotNamed(String name) {
        return new Envelope(lineage, info, decisions, steps, moments, span, status, name);
    }
}
