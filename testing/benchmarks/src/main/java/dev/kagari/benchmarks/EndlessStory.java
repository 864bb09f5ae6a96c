package dev.kagari.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;

/** An endless story that is written both as a script and in ink. */
final class EndlessStory {
    static final int STEPS_PER_SELECTION = 6;

    private EndlessStory() {}

    static String text(String resource) throws IOException {
        try (InputStream in = requireNonNull(EndlessStory.class.getResourceAsStream("/" + resource))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    static Story script(TemporaryKagari scratch) throws IOException {
        return scratch.kagari()
                .readStory(Files.writeString(scratch.folder().resolve("market.kagari"), text("market.kagari")));
    }

    /** Which option to take at a selection. */
    static int pick(int selection, int options) {
        return selection * 7 / 3 % options;
    }

    /** Plays as far as the line after a number of selections. */
    static StoryGame play(Kagari kagari, Story story, int selections) {
        StoryGame game = kagari.start(story, Start.seeded(1));
        playOn(game, 0, selections);
        return game;
    }

    static void playOn(StoryGame game, int first, int selections) {
        for (int done = first; done < first + selections; ) {
            if (game.position() instanceof Position.Choice choice) {
                game.choose(pick(done++, choice.options().size()));
            } else {
                game.next();
            }
        }
    }
}
