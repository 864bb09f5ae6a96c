package dev.kagari.acceptance;

import dev.kagari.api.Value;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.StoryEngine;
import dev.kagari.testkit.StoryEngineContract;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Nested;

class EngineContractsTest {
    private abstract static class Engine extends StoryEngineContract {
        private final String name;
        private final Path story;

        Engine(String name, Path story) {
            this.name = name;
            this.story = story;
        }

        @Override
        protected StoryEngine engine() {
            return ServiceLoader.load(StoryEngine.class).stream()
                    .map(ServiceLoader.Provider::get)
                    .filter(engine -> engine.name().equals(name))
                    .findFirst()
                    .orElseThrow();
        }

        @Override
        protected Path storyFile() {
            return story;
        }
    }

    @Nested
    class Ink extends Engine {
        Ink() {
            super("ink", Project.FERRY);
        }
    }

    @Nested
    class InkWithHostCalls extends Engine {
        InkWithHostCalls() {
            super("ink", Project.story("market"));
        }
    }

    @Nested
    class Script extends Engine {
        Script() {
            super("script", Project.OBSERVATORY);
        }

        @Override
        protected Opening opening(long seed) {
            return new Opening(seed, null, List.of(Value.of(seed % 2 == 0)), Map.of(), Map.of());
        }
    }
}
