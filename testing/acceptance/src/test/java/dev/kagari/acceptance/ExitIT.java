package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A game that ends the program from inside one of Kagari's calls. */
@Timeout(60)
class ExitIT {
    @TempDir
    Path folder;

    static final class QuittingGame {
        public static void main(String[] arguments) throws IOException {
            Kagari kagari = Kagari.builder().data(Path.of(arguments[0])).open();
            StoryGame game = kagari.start(
                    kagari.readStory(Path.of(arguments[1])), Start.seeded(1).onExit(ended -> System.exit(7)));
            while (true) {
                if (game.position() instanceof Position.Choice) {
                    game.choose(0);
                } else {
                    game.next();
                }
            }
        }
    }

    @Test
    void exitHandlerThatEndsTheProgramLeavesAnAutosaveAtTheEnd() throws Exception {
        String classPath = "testing/acceptance/target/test-classes" + File.pathSeparator + Launch.CLASS_PATH;

        Launch.Result result = Launch.java("-cp", classPath, QuittingGame.class.getName(), folder, Project.FERRY)
                .run("");

        assertThat(result.status()).isEqualTo(7);
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            StoryGame game = kagari.start(kagari.readStory(Project.FERRY));
            assertThat(Games.loaded(game.load(Slot.auto(0))).position()).isInstanceOf(Position.End.class);
        }
    }
}
