package dev.kagari.api.story;

import java.util.List;

/**
 * A story that can tell what is written in it without being played. A check then measures coverage and judges
 * migrations, the preview has an outline, and a load can tell a translation from another story.
 */
public interface OutlinedStory extends Story {
    /** Cheap after the first call. */
    Outline outline();

    /** Every step that is written. If there are any, the story's runs are {@link OutlinedRun}s. */
    default List<Site> sites() {
        return List.of();
    }

    /** Whether several parts of the story call this place, so that one choice in it may ask several things. */
    default boolean isShared(String place) {
        return false;
    }

    /** The places that the story's beginning never leads to, and that the game must therefore jump to. */
    default List<String> placesEnteredByTheGame() {
        return List.of();
    }
}
