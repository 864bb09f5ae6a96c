package dev.kagari.examples.lantern;

import com.badlogic.gdx.files.FileHandle;
import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import dev.kagari.api.Value;
import dev.kagari.api.state.Dialogue;
import dev.kagari.api.state.SavedGame;
import dev.kagari.jackson.ValueMapper;
import dev.kagari.libgdx.GdxSaves;
import java.util.Map;

/** All of the game's saving. One save holds the world and the keeper's dialogue. */
final class Saves {
    /** Version 1 called the hero's experience xp and the oil FUEL, and had no health. */
    private static final ValueMapper MAPPER = GdxSaves.mapper()
            .renamedField(World.Hero.class, "xp", "experience")
            .renamedConstant("FUEL", World.Item.OIL)
            .addedField(World.Hero.class, "health", () -> 10)
            .build();

    final SavedGame game;
    final Dialogue keeper;
    World world = new World();

    Saves(Kagari kagari, FileHandle story) {
        game = kagari.startSavedGame(SavedGame.Options.DEFAULT);
        game.service("world", MAPPER.stateful(World.class, () -> world, loaded -> world = loaded));
        Start start = Start.random()
                .withFunction("has_oil", arguments -> Value.of(world.hero.bag.containsKey(World.Item.OIL)))
                .withFunction("light_lantern", arguments -> {
                    world.lightLantern();
                    return Value.NULL;
                });
        keeper = game.dialogue("keeper", GdxSaves.readStory(kagari, story), start);
    }

    /** After each turn. The wiring decides when that is written. */
    void commit() {
        describe();
        game.commit(world.isLanternLit ? "The lantern is lit" : "In search of oil");
    }

    /** What the save screen shows beside the picture. */
    void describe() {
        game.describe(Map.of("experience", Value.of(world.hero.experience)));
    }
}
