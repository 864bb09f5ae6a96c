package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Story;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A server's players on one ink story. */
class SharedStoryTest {
    @Test
    void gamesOnSeveralThreadsPlayAsEachDoesAlone() throws Exception {
        try (Kagari kagari = Games.inMemory();
                Stream<Path> files = Files.list(Project.story("market").getParent())) {
            for (Path file : files.filter(path -> path.toString().endsWith(".json"))
                    .sorted()
                    .toList()) {
                Story alone = kagari.readStory(file);
                Story shared = kagari.readStory(file);
                List<CompletableFuture<List<String>>> games = LongStream.range(0, 4)
                        .mapToObj(seed -> CompletableFuture.supplyAsync(
                                () -> play(kagari, shared, seed), work -> new Thread(work).start()))
                        .toList();
                for (int seed = 0; seed < games.size(); seed++) {
                    assertThat(games.get(seed).join()).as("%s", file).isEqualTo(play(kagari, alone, seed));
                }
            }
        }
    }

    private static List<String> play(Kagari kagari, Story story, long seed) {
        var shown = new ArrayList<String>();
        var random = new Random(seed);
        try (StoryGame game = kagari.start(story, Start.seeded(seed))) {
            for (int step = 0; step < 60 && !(game.position() instanceof Position.End); step++) {
                shown.add(Games.show(game.position()) + game.variables());
                if (game.position() instanceof Position.Choice choice) {
                    game.choose(random.nextInt(choice.options().size()));
                } else {
                    game.next();
                }
            }
        } catch (StoryException e) {
            shown.add(e.getMessage());
        }
        return shown;
    }
}
