package dev.kagari.examples.dungeon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.story.StoryEngine;
import dev.kagari.testkit.StoryEngineContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DungeonEngineTest extends StoryEngineContract {
    @Override
    protected StoryEngine engine() {
        return new DungeonEngine();
    }

    @Override
    protected Path storyFile() {
        return Path.of("cellars.dungeon");
    }

    @Test
    void saveSurvivesARoomAddedFurtherOnButNotOneBeforeIt(@TempDir Path folder) throws IOException {
        String rooms = Files.readString(storyFile());
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            StoryGame game = kagari.start(kagari.readStory(storyFile()), Start.seeded(3));
            game.next();
            game.choose(0);
            game.skip();
            game.skip();
            game.save(Slot.quick());

            StoryGame longer =
                    kagari.start(kagari.readStory(Files.writeString(folder.resolve("a.dungeon"), rooms + "the well")));
            StoryGame other = kagari.start(
                    kagari.readStory(Files.writeString(folder.resolve("b.dungeon"), "the well\n" + rooms)));

            assertThat(((LoadResult.Loaded) longer.load(Slot.quick())).landing())
                    .isEqualTo(LoadResult.Landing.EXACT);
            assertThat(longer.variables()).isEqualTo(game.variables()).doesNotContainEntry("gold", Value.of(0));
            assertThat(other.load(Slot.quick())).isInstanceOf(LoadResult.Diverged.class);
        }
    }
}
