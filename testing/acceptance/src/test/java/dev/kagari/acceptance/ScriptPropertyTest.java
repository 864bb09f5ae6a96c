package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Meta;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScriptPropertyTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("kagari.seeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyWayToAStepGivesWhatLivePlayDid(int seed) throws IOException {
        var random = new Random(seed);
        String script = RandomScript.write(random);
        var warnings = new ArrayList<Warning>();
        try (Kagari kagari = Kagari.builder()
                .game("test")
                .backend("memory")
                .onWarning(warnings::add)
                .open()) {
            StoryGame game = start(kagari, script, seed);
            StoryGame bySnapshot = start(kagari, script, -1);
            StoryGame byReplay = start(kagari, script + "// Another hash.", -1);
            StoryGame broken = start(kagari, script.replace("\"first\"", "\"other\""), -1);
            Games.View untouched = Games.View.of(broken);
            var views = new ArrayList<>(List.of(Games.View.of(game)));

            for (int move = 0; move < 80; move++) {
                if (views.size() > 3 && random.nextInt(10) == 0) {
                    int entry = 2 + random.nextInt(views.size() - 2);
                    game.rewind(entry);
                    assertThat(Games.View.of(game)).as("rewind").isEqualTo(views.get(entry));
                    views.subList(entry, views.size()).clear();
                } else {
                    Games.stepAtRandom(game, random);
                }
                views.add(Games.View.of(game));
                game.save(Slot.quick());
                Meta meta = kagari.meta();

                for (StoryGame other : List.of(bySnapshot, byReplay)) {
                    assertThat(loaded(other.load(Slot.quick())).inferences()).isEmpty();
                    assertThat(Games.View.of(other)).as("load").isEqualTo(views.get(views.size() - 1));
                }
                assertThat(broken.load(Slot.quick())).isInstanceOf(LoadResult.Diverged.class);
                assertThat(Games.View.of(broken)).as("failed load").isEqualTo(untouched);
                assertThat(kagari.meta()).isEqualTo(meta);
            }

            // What lies ahead, draws included, is the same as well. No backlog is asked for, which would replay.
            bySnapshot.load(Slot.quick());
            for (StoryGame each : List.of(game, bySnapshot, byReplay)) {
                var ahead = new Random(seed);
                IntStream.range(0, 30).forEach(step -> Games.stepAtRandom(each, ahead));
                assertThat(each.variables()).isEqualTo(game.variables());
                assertThat(Games.show(each.position())).isEqualTo(Games.show(game.position()));
            }
        }
        assertThat(warnings).isEmpty();
    }

    private StoryGame start(Kagari kagari, String script, int seed) throws IOException {
        return kagari.start(
                kagari.readStory(Files.writeString(folder.resolve("random.kagari"), script)), Start.seeded(seed));
    }
}
