package dev.kagari.core.trace;

import dev.kagari.api.story.OutlinedStory;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a save knows of the story that it was made on. The suppliers do their work off the game's thread, and a load on
 * the same story never asks for the places.
 *
 * @param name the story's ID if the game gave one, and otherwise its name; empty in a save that does not say
 * @param isDeclared whether the name is an ID
 * @param sample empty in a save that has none
 * @param places those that the game has been through
 */
public record StoryFingerprint(
        String name, boolean isDeclared, Supplier<Optional<Sample>> sample, Supplier<List<PlaceFingerprint>> places) {
    public static final StoryFingerprint UNKNOWN = new StoryFingerprint("", false, Optional::empty, List::of);

    /**
     * A few of the story's texts and names, picked by their hashes so that two versions pick mostly the same.
     *
     * @param texts the hashes of their prints
     * @param places those that hold text
     * @param shared those of them that the story {@linkplain OutlinedStory#isShared shares}
     * @param size how many steps are written in the story
     * @param choices how many choices and questions it has, or else menus and calls
     */
    public record Sample(List<String> texts, List<String> places, List<String> shared, int size, int choices) {}
}
