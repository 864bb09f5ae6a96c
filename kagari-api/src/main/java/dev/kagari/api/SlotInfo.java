package dev.kagari.api;

import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * What a save page shows. It plays no part in loading.
 *
 * @param time the player's local time
 * @param speaker who spoke the last line
 * @param text the last line
 * @param thumbnail the screen, if the game {@linkplain StoryGame#takeThumbnails supplies} it
 */
public record SlotInfo(
        OffsetDateTime time,
        @Nullable String speaker,
        String text,
        @Nullable Thumbnail thumbnail) {}
