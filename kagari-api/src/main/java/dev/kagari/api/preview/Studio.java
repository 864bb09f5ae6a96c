package dev.kagari.api.preview;

import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Story;
import java.nio.file.Path;

/** Reads and plays stories with no storage at all. Thread-safe. */
public interface Studio {
    /** Reads a story as {@link dev.kagari.api.Kagari#readStory} does. */
    Story readStory(Path file);

    /**
     * Begins a preview at the story's first step. Exit handlers are not run.
     *
     * @throws StoryException if the start does not fit the story, or the story fails before its first step
     */
    Preview preview(Story story, Start start);
}
