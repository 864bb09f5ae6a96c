package dev.kagari.api.story;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Reads one language of stories. Found by {@link java.util.ServiceLoader}. */
public interface StoryEngine {
    /** The name that saves record. No two engines may share one. */
    String name();

    /** The endings of the file names that this engine answers for, such as {@code .json}, in lower case. */
    List<String> extensions();

    /**
     * Reads and checks a story.
     *
     * @throws StoryException of the kind {@code INVALID} if the file is not a sound story
     */
    Story read(Path file) throws IOException;
}
