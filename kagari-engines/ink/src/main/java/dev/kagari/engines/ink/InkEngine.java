package dev.kagari.engines.ink;

import dev.kagari.api.story.Story;
import dev.kagari.api.story.StoryEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;

/** The engine for stories that an ink compiler has turned into JSON. */
public final class InkEngine implements StoryEngine {
    static final String NAME = "ink";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<String> extensions() {
        // Source is claimed too, in order to say how to compile it.
        return List.of(".json", ".ink");
    }

    @Override
    public Story read(Path file) throws IOException {
        return new InkStory(CompiledInk.read(file));
    }

    @Override
    public Story read(String name, byte[] content) throws IOException {
        return new InkStory(CompiledInk.read(Paths.get(name), content));
    }

    @Override
    public boolean recognisesState(byte[] file) {
        return NativeState.isOne(file);
    }
}
