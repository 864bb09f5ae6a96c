package dev.kagari.core.trace;

import dev.kagari.api.story.Snapshot;
import dev.kagari.core.util.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The snapshot at which a carried game's trace begins.
 *
 * @param prologue what is known of the steps before it, which can be read but not returned to
 * @param decisions how many selections and answers came before it
 */
public record CarryOrigin(Snapshot snapshot, List<Entry> prologue, int decisions) {
    /** A line, or with {@code isReply} what the player chose or answered. */
    public record Entry(boolean isReply, @Nullable String speaker, String text) {}

    public Caption caption() {
        return Lists.reverse(prologue).stream()
                .filter(told -> !told.isReply())
                .findFirst()
                .map(told -> new Caption(told.speaker(), told.text()))
                .orElse(Caption.NONE);
    }
}
