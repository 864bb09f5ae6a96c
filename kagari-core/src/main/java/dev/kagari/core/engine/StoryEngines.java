package dev.kagari.core.engine;

import dev.kagari.api.StoryException;
import dev.kagari.api.WiringException;
import dev.kagari.api.story.Story;
import dev.kagari.api.story.StoryEngine;
import dev.kagari.core.storage.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Picks the engine for a story by its file name. */
public record StoryEngines(Collection<StoryEngine> engines) {
    public Story read(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        List<StoryEngine> willing = engines.stream()
                .filter(engine -> engine.extensions().stream().anyMatch(name::endsWith))
                .toList();
        if (willing.size() > 1) {
            throw new WiringException("%s: the engines %s all claim this file. Keep one of them."
                    .formatted(file, willing.stream().map(StoryEngine::name).toList()));
        } else if (willing.isEmpty()) {
            List<String> known = engines.stream()
                    .flatMap(engine -> engine.extensions().stream())
                    .toList();
            throw new StoryException(
                    StoryException.Kind.INVALID,
                    "%s: no story engine reads a file of this name. Use one that ends in one of %s, or add its engine to the module path or the class path."
                            .formatted(file, known));
        }
        try {
            return willing.get(0).read(file);
        } catch (IOException e) {
            throw new StoryException(StoryException.Kind.INVALID, FileErrors.describe("read", file, e), e);
        }
    }
}
