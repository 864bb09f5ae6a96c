package dev.kagari.api;

import dev.kagari.api.story.Story;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a save page shows. It plays no part in loading.
 *
 * @param time the player's local time
 * @param speaker who spoke the last line
 * @param text the last line, or the title of a state game's moment
 * @param thumbnail the screen, if the game {@linkplain StoryGame#takeThumbnails supplies} it
 * @param name what the player called the save, or the empty text
 * @param story the {@linkplain Start#inStory ID} of the save's story, or else that story's {@linkplain Story#name name}.
 *     It is empty for a state game, and in a save that does not say
 * @param fields the game's {@linkplain Saveable#describe own}, such as its level
 * @param playTime how long the playthrough has been played, over all launches, in whole seconds
 */
public record SlotInfo(
        OffsetDateTime time,
        @Nullable String speaker,
        String text,
        @Nullable Thumbnail thumbnail,
        String name,
        String story,
        Map<String, Value> fields,
        Duration playTime) {
    public SlotInfo(
            OffsetDateTime time,
            @Nullable String speaker,
            String text,
            @Nullable Thumbnail thumbnail,
            String name,
            String story) {
        this(time, speaker, text, thumbnail, name, story, Map.of(), Duration.ZERO);
    }

    public SlotInfo withThumbnail(@Nullable Thumbnail other) {
        return new SlotInfo(time, speaker, text, other, name, story, fields, playTime);
    }
}
