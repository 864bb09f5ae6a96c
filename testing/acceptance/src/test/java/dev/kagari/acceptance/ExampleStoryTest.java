package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExampleStoryTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void everySaveSurvivesThePatch(int seed) throws IOException {
        try (Kagari kagari = Games.inMemory()) {
            StoryGame game = kagari.start(kagari.readStory(Project.FERRY), Start.seeded(seed));
            StoryGame patched = kagari.start(kagari.readStory(Project.FERRY_PATCHED));
            var random = new Random(seed);
            int unchanged = 0;
            int steps = 0;
            while (Games.stepAtRandom(game, random)) {
                game.save(Slot.quick());
                assertThat(loaded(patched.load(Slot.quick())).changed()).isEmpty();
                assertThat(patched.position()).hasSameClassAs(game.position());
                assertThat(patched.screen()).isEqualTo(game.screen());
                unchanged += Games.show(patched.position()).equals(Games.show(game.position())) ? 1 : 0;
                steps++;
            }
            assertThat(unchanged).isGreaterThan(steps * 8 / 10);
            assertThat(kagari.meta().counters()).containsEntry("crossings", 1L);
        }
    }

    @Test
    void gamesOnSeveralThreadsShareOneStory() throws Exception {
        try (Kagari kagari = Games.inMemory()) {
            Story story = kagari.readStory(Project.FERRY);
            Callable<Games.View> playthrough = () -> {
                StoryGame game = kagari.start(story, Start.seeded(3));
                var random = new Random(3);
                while (Games.stepAtRandom(game, random)) {
                    game.variables();
                }
                return Games.View.of(game);
            };
            ExecutorService threads = Executors.newFixedThreadPool(4);
            for (Future<Games.View> result : threads.invokeAll(Collections.nCopies(16, playthrough))) {
                assertThat(result.get()).isEqualTo(playthrough.call());
            }
            threads.shutdown();
        }
    }
}
