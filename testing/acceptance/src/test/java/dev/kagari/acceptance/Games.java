package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Option;
import dev.kagari.api.Position;
import dev.kagari.api.Screen;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.wiring.Wiring;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Short ways to play and to look at a game. */
final class Games {
    private Games() {}

    /** All that a load must bring back. Read flags are no part of it. */
    record View(String position, Map<String, Value> variables, Screen screen, List<String> backlog) {
        static View of(StoryGame game) {
            return new View(
                    show(game.position()),
                    game.variables(),
                    game.screen(),
                    game.backlog().stream().map(entry -> show(entry.position())).toList());
        }
    }

    static Kagari inMemory() throws IOException {
        return inMemory(Kagari.builder());
    }

    /** Its loads diverge where they would carry. */
    static Kagari byReplayAlone() throws IOException {
        return inMemory(Kagari.builder().wiring(Wiring.from("novel").carries(false)));
    }

    private static Kagari inMemory(Kagari.Builder builder) throws IOException {
        return builder.game("test")
                .backend("memory")
                .manualSlots(100_000)
                .onWarning(warning -> {})
                .open();
    }

    static String show(Position position) {
        if (position instanceof Position.Line line) {
            return line.text();
        }
        return position instanceof Position.Choice choice
                ? choice.options().stream().map(Option::text).toList().toString()
                : position instanceof Position.Question question ? question.text() : "<end>";
    }

    /** The lines from here to the next choice or the end. */
    static List<String> readOn(StoryGame game) {
        var lines = new ArrayList<String>();
        while (game.position() instanceof Position.Line line) {
            lines.add(line.text());
            game.next();
        }
        return lines;
    }

    /** Reads on to each choice in turn, and takes the option with this text. */
    static StoryGame take(StoryGame game, String... options) {
        for (String text : options) {
            readOn(game);
            game.choose(((Position.Choice) game.position())
                    .options().stream().map(Option::text).toList().indexOf(text));
        }
        return game;
    }

    /** Takes one step at random, unless the story is over. */
    static boolean stepAtRandom(StoryGame game, Random random) {
        if (game.position() instanceof Position.Choice choice) {
            game.choose(random.nextInt(choice.options().size()));
        } else if (game.position() instanceof Position.Line) {
            game.next();
        } else if (game.position() instanceof Position.Question) {
            game.answer("Name " + random.nextInt(10));
        } else {
            return false;
        }
        return true;
    }

    static LoadResult.Loaded loaded(LoadResult result) {
        assertThat(result).isInstanceOf(LoadResult.Loaded.class);
        return (LoadResult.Loaded) result;
    }
}
