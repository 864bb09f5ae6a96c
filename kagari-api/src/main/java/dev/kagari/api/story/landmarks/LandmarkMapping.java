package dev.kagari.api.story.landmarks;

import dev.kagari.api.StoryException;
import java.util.List;
import java.util.Optional;

/** What has become of a save's {@linkplain Landmark landmarks} in a patched story. */
public interface LandmarkMapping {
    /**
     * Today's ID for a landmark, or empty if it is gone. One that the save does not describe keeps its ID, unless
     * something in its place is known to have moved.
     *
     * @throws StoryException if it is an option that the story asks about, and there is no telling which it is now
     */
    Optional<String> counterpart(String landmark);

    /** Whether the save says what a landmark was. Only then does {@link #counterpart} know it to be gone. */
    boolean describes(String landmark);

    /** Today's ID for the first line or menu that is left of those which followed a line or a pause in its place. */
    Optional<String> successor(String landmark);

    /** Today's ID for the last line that is left of those which came before a line in its place. */
    Optional<String> predecessor(String line);

    /**
     * For a save that does not describe the snapshot's choice: today's ID for each of its options, in their order, and
     * the empty text for one that is gone. For any other save, an empty list.
     */
    List<String> offered();

    /** Whether the player had left the snapshot's line, so that the game goes on behind it. */
    boolean isPastLine();
}
