package dev.kagari.acceptance.generated;

import dev.kagari.api.Position;
import dev.kagari.api.StoryGame;

/** A game that Kagari runs. */
record KagariGame(StoryGame game, Language language) implements Game {
    @Override
    public Shown shown() {
        return Shown.of(game.position());
    }

    @Override
    public void advance(int option) {
        if (game.position() instanceof Position.Choice) {
            game.choose(option);
        } else {
            game.next();
        }
    }

    @Override
    public long variable(String name) {
        return game.variables().get(language.variable(name)).asLong();
    }
}
