package dev.kagari.api.story;

import dev.kagari.api.StoryException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A story that can go on from a state which its language's own runtime saved, before the game used Kagari. */
public interface AdoptingStory extends RestorableStory {
    /**
     * Turns a file that {@link StoryEngine#recognisesState} into a snapshot of this story, which may have been patched.
     *
     * @param rename gives today's name for a place or a variable
     * @param host answers the calls that the story makes in order to offer the saved choice again
     * @param notes hears what could not be kept as it was, in sentences for the player
     * @throws StoryException with a phrase that says why not
     */
    Snapshot adopt(byte[] state, UnaryOperator<String> rename, Host host, Consumer<String> notes);
}
