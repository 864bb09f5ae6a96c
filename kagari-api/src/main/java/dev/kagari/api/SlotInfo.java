package dev.kagari.api;

import dev.kagari.api.story.Story;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * What a save page shows. It plays no part in loading.
 *
 * @param time the player's local time
 * @param speaker who spoke the last line
 * @param text the last line, or the title of a state game's moment
 * @param thumbnail the screen, if the game {@linkplain StoryGame#takeThumbnails supplies} it
 * @param name what a state game's player called the save, or the empty text
 * @param story the {@linkplain Start#inStory ID} of the save's story, or else that story's {@linkplain Story#name name}.
 *     It is empty for a state game, and in a save that does not say
 */
public record SlotInfo(
        OffsetDateTime time,
        @Nullable String speaker,
        String text,
        @Nullable Thumbnail thumbnail,
        String name,
        String story) {}
