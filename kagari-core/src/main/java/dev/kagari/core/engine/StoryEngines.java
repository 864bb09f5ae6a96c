package dev.kagari.core.engine;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.StoryException;
import dev.kagari.api.WiringException;
import dev.kagari.api.backport.Bytes;
import dev.kagari.api.story.Story;
import dev.kagari.api.story.StoryEngine;
import dev.kagari.core.storage.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Picks the engine for a story by its file name. */
public record StoryEngines(Collection<StoryEngine> engines) {
    private static final int MOST_BYTES = 64 << 20;

    public Story read(Path file) {
        try {
            return engineFor(file.toString()).read(file);
        } catch (IOException e) {
            throw new StoryException(StoryException.Kind.INVALID, FileErrors.describe("read", file, e), e);
        }
    }

    public Story read(String name, InputStream content) {
        try (content) {
            byte[] bytes = Bytes.readAtMost(
                    requireNonNull(content, () -> name + " was not found. Check the resource's path."), MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new IOException("a story may be up to " + (MOST_BYTES >> 20) + " MiB");
            }
            return engineFor(name).read(name, bytes);
        } catch (IOException e) {
            throw new StoryException(
                    StoryException.Kind.INVALID, "Could not read " + name + ": " + e.getMessage() + ".", e);
        }
    }

    /** The name of the engine whose own runtime saved a file. */
    public Optional<String> ofState(byte[] file) {
        return engines.stream()
                .filter(engine -> engine.recognisesState(file))
                .map(StoryEngine::name)
                .findFirst();
    }

    private StoryEngine engineFor(String file) {
        String name = file.toLowerCase(Locale.ROOT);
        List<StoryEngine> willing = engines.stream()
                .filter(engine -> engine.extensions().stream().anyMatch(name::endsWith))
                .collect(toImmutableList());
        if (willing.size() > 1) {
            throw new WiringException(String.format(
                    "%s: the engines %s all claim this file. Keep one of them.",
                    file, willing.stream().map(StoryEngine::name).collect(toImmutableList())));
        } else if (willing.isEmpty()) {
            List<String> known = engines.stream()
                    .flatMap(engine -> engine.extensions().stream())
                    .collect(toImmutableList());
            throw new StoryException(
                    StoryException.Kind.INVALID,
                    String.format(
                            "%s: no story engine reads a file of this name. Use one that ends in one of %s, or add its engine to the module path or the class path.",
                            file, known));
        }
        return willing.get(0);
    }
}
