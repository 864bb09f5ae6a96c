package dev.kagari.api;

import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.History;
import java.time.OffsetDateTime;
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

    /**
     * A state game's save.
     *
     * @param created when its playthrough began
     * @param schemaVersion the game's own version of its state
     * @param storyHash the version of the game's content, if the game gave one
     * @param origin the name of the importer that first read it, or the empty text
     */
    record StateSave(
            int formatVersion,
            SlotInfo info,
            String playthrough,
            OffsetDateTime created,
            int schemaVersion,
            @Nullable String storyHash,
            String origin,
            History history,
            List<BacklogLine> backlog)
            implements SaveFile {}

    /** A file that is not a valid save. */
    record Unreadable(Divergence.Unreadable problem) implements SaveFile {}
}
