package dev.kagari.examples.lantern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.backends.headless.HeadlessFiles;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectIntMap;
import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.state.SavedGame;
import dev.kagari.libgdx.GdxSaves;
import dev.kagari.testkit.OldSaves;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LanternGameTest {
    private static final FileHandle STORY = new HeadlessFiles().internal("keeper.ink.json");

    @TempDir
    Path folder;

    /** Runs the game in libGDX's headless loop, and waits until the application has ended. */
    private void launch(Consumer<LanternGame> play) {
        var ended = new CompletableFuture<Void>();
        new HeadlessApplication(
                new ApplicationAdapter() {
                    private final LanternGame game =
                            new LanternGame(Kagari.builder().data(folder));

                    @Override
                    public void create() {
                        try {
                            game.create();
                            play.accept(game);
                        } catch (RuntimeException | AssertionError e) {
                            ended.completeExceptionally(e);
                        }
                        Gdx.app.exit();
                    }

                    @Override
                    public void dispose() {
                        ended.complete(null);
                    }
                },
                new HeadlessApplicationConfiguration());
        ended.join();
    }

    private static void press(LanternGame game, int... keys) {
        IntStream.of(keys).forEach(game::press);
    }

    @Test
    void nextLaunchContinuesInTheMiddleOfAConversation() {
        launch(game -> press(game, Keys.RIGHT, Keys.RIGHT, Keys.SPACE, Keys.NUM_1));

        launch(game -> {
            assertThat(game.saves.world.hero.at).isEqualTo(new GridPoint2(3, 2));
            assertThat(game.saves.world.entities.first()).isSameAs(game.saves.world.hero);
            assertThat(((Position.Line) game.saves.keeper.position()).text()).startsWith("In the far corner");
        });
    }

    @Test
    void rewindAndLoadMoveTheWorldAndTheDialogueTogether() {
        launch(game -> {
            game.saves.world.hero.bag.put(World.Item.OIL, 1);
            press(game, Keys.RIGHT, Keys.RIGHT, Keys.SPACE, Keys.NUM_2, Keys.F2, Keys.R);

            assertThat(List.of(
                            game.saves.world.isLanternLit,
                            game.saves.keeper.variables().get("lit").asBoolean()))
                    .containsOnly(false);
        });

        launch(game -> {
            press(game, Keys.TAB, Keys.NUM_2);

            assertThat(List.of(
                            game.saves.world.isLanternLit,
                            game.saves.keeper.variables().get("lit").asBoolean()))
                    .containsOnly(true);
            assertThat(game.saves.world.hero.experience).isEqualTo(20);
        });
    }

    /** The classes of version 1. */
    static final class FirstWorld {
        enum Item {
            FUEL
        }

        abstract static sealed class Entity {
            final GridPoint2 at = new GridPoint2(5, 3);
        }

        static final class Hero extends Entity {
            final ObjectIntMap<Item> bag = new ObjectIntMap<>();
            int xp = 77;
        }

        final Hero hero = new Hero();
        final Array<Entity> entities = Array.with(hero);
    }

    @Test
    void savesOfVersionOneLoad() throws IOException {
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            var first = new FirstWorld();
            first.hero.bag.put(FirstWorld.Item.FUEL, 1);
            SavedGame game = kagari.startSavedGame(SavedGame.Options.DEFAULT);
            game.service("world", GdxSaves.mapper().build().stateful(FirstWorld.class, () -> first, loaded -> {}));
            game.save(Slot.manual(0));
        }

        OldSaves.assertAllLoad(folder, Kagari.builder(), (kagari, slot) -> new Saves(kagari, STORY).game.load(slot));

        launch(game -> {
            World.Hero hero = game.saves.world.hero;
            assertThat(List.of(hero.experience, hero.health, hero.bag.get(World.Item.OIL, 0)))
                    .containsExactly(77, 10, 1);
        });
        assertThatThrownBy(() -> OldSaves.assertAllLoad(folder, Kagari.builder(), (kagari, slot) -> {
                    SavedGame forgetful = kagari.startSavedGame(SavedGame.Options.DEFAULT);
                    forgetful.service(
                            "world", GdxSaves.mapper().build().stateful(World.class, World::new, loaded -> {}));
                    return forgetful.load(slot);
                }))
                .hasMessageContainingAll("2 of 2", "0.save", "FUEL");
    }
}
