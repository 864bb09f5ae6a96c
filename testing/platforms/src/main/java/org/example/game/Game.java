package org.example.game;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.story.Story;
import dev.kagari.jackson.ValueMapper;
import java.io.IOException;
import java.nio.file.Paths;

/** Loads a world and each story, prints where they are, plays on and saves. Its arguments: a wiring, a data folder, stories. */
public final class Game {
    private Game() {}

    public static void main(String[] arguments) throws IOException {
        try (Kagari kagari = Kagari.builder()
                .config(Paths.get(arguments[0]))
                .data(Paths.get(arguments[1]))
                .open()) {
            visitWorld(kagari.startState());
            for (int i = 2; i < arguments.length; i++) {
                Story story = kagari.readStory(Paths.get(arguments[i]));
                readOn(
                        kagari.start(
                                story,
                                story.engine().equals("ink")
                                        ? Start.seeded(1)
                                        : Start.seeded(1).at(null, Value.of(false))),
                        Slot.manual(i));
            }
        }
    }

    private static void visitWorld(StateGame game) throws IOException {
        var mapper = new ValueMapper();
        StateLoad load = game.load(Slot.quick());
        World world = load instanceof StateLoad.Loaded loaded
                ? mapper.fromVariables(loaded.moment(), World.class)
                : World.begin();
        System.out.println(world.visit());
        game.commit(mapper.withVariables(Moment.EMPTY, world));
        game.save(Slot.quick());
    }

    private static void readOn(StoryGame game, Slot slot) throws IOException {
        boolean isLoaded = game.load(slot) instanceof LoadResult.Loaded;
        while (game.position() instanceof Position.Line) {
            game.next();
        }
        System.out.println((isLoaded ? "loaded " : "new ") + game.backlog().size());
        if (game.position() instanceof Position.Choice) {
            game.choose(0);
        } else if (game.position() instanceof Position.Question) {
            game.answer("Mio");
        }
        game.save(slot);
    }
}
