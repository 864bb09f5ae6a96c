package dev.kagari.api.story;

import dev.kagari.api.Screen;
import java.util.List;

/** A run of an {@link OutlinedStory}, as a preview needs it. */
public interface OutlinedRun extends Run {
    /** Where the current step is written, as indexes of {@link OutlinedStory#sites}. A step may be made of several. */
    List<Integer> sites();

    /** The screen, with each render that it takes run through {@code renders}. */
    default Screen screen(Renders renders) {
        return screen();
    }
}
