package dev.kagari.core.save;

import dev.kagari.api.SlotInfo;
import java.util.Comparator;

/**
 * What storage needs to know of a save.
 *
 * @param decisions how many selections and answers lie behind it
 * @param steps the length of its backlog
 */
public record Envelope(Lineage lineage, SlotInfo info, int decisions, int steps) {
    public static final Comparator<Envelope> BY_PROGRESS =
            Comparator.comparingInt(Envelope::decisions).thenComparingInt(Envelope::steps);
}
