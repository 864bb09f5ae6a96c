package dev.kagari.api.story;

import dev.kagari.api.StoryException;
import dev.kagari.api.wiring.Provider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Reads one language of stories. Its name is the one that saves record. */
public interface StoryEngine extends Provider {

    /** The endings of the file names that this engine answers for, such as {@code .json}, in lower case. */
    List<String> extensions();

    /**
     * Reads and checks a story.
     *
     * @throws StoryException of the kind {@code INVALID} if the file is not a sound story
     */
    Story read(Path file) throws IOException;
}
