package dev.kagari.api.story;

import dev.kagari.api.story.landmarks.LandmarkMapping;
import dev.kagari.api.story.landmarks.LandmarkedStory;

/** What has become of a save's names in this story, for {@link CarriableStory#carry}. */
public interface Carrying {
    /** Today's name for a place or a variable. */
    String rename(String name);

    /** Tells the player, in a sentence, of something that could not be carried as it was. */
    void note(String sentence);

    /** Answers the calls that the story makes in order to offer the saved choice again. */
    Host host();

    /** For a {@link LandmarkedStory}. */
    LandmarkMapping landmarks();
}
