package dev.kagari.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a save holds, as far as can be told without its story. */
public sealed interface SaveFile {
    /**
     * A story game's save.
     *
     * @param entry where the game started, or null for the story's own beginning
     * @param selections the text of each option taken
     * @param steps the length of the backlog
     * @param variables the story's global variables at the saved step
     */
    record StorySave(
            int formatVersion,
            SlotInfo info,
            String playthrough,
            String engine,
            String scriptHash,
            long seed,
            @Nullable String entry,
            List<String> selections,
            int steps,
            Map<String, Value> variables)
            implements SaveFile {}

    /** A file that is not a sound save. */
    record Unreadable(Divergence.Unreadable problem) implements SaveFile {}
}
