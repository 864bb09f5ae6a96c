package dev.kagari.api.story;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.StoryException;
import dev.kagari.api.wiring.Provider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;

/** Reads one language of stories. Its name is the one that saves record. */
public interface StoryEngine extends Provider {

    /** The endings of the file names that this engine answers for, such as {@code .json}, in lower case. */
    List<String> extensions();

    /**
     * Reads and checks a story.
     *
     * @throws StoryException of the kind {@code INVALID} if the file is not a valid story
     */
    Story read(Path file) throws IOException;

    /** The same for a story that is in no file. By default it is read from a temporary one of that name. */
    default Story read(String name, byte[] content) throws IOException {
        Path folder = Files.createTempDirectory("kagari");
        Path file = folder.resolve(requireNonNull(Paths.get(name).getFileName()));
        try {
            return read(Files.write(file, content));
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }

    /** Whether a file is a state that this language's own runtime saved, for {@link AdoptingStory}. */
    default boolean recognisesState(byte[] file) {
        return false;
    }
}
