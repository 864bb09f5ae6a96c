package dev.kagari.examples.lantern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Migrations;
import dev.kagari.api.Players;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.jackson.ValueMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of the README and of docs/recipes.md. */
class RecipesTest {
    @TempDir
    Path folder;

    private final List<String> told = new ArrayList<>();
    private final Consumer<String> tell = told::add;
    private Cave world = new Cave();

    static final class Cave {
        int depth;
    }

    private static StoryGame ferry(Kagari kagari) {
        return kagari.start(kagari.readStory(Path.of("../ferry/ferry.ink.json")));
    }

    @Test
    void ownObjectsAreSavedInFiveLines() throws IOException {
        world.depth = 7;
        Cave before = world;
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            SavedGame game = kagari.startSavedGame(SavedGame.Options.DEFAULT);
            game.service("world", new ValueMapper().stateful(Cave.class, () -> world, loaded -> world = loaded));
            game.commit("In the cave");
            game.save(Slot.quick());
            game.load(Slot.quick());
        }
        assertThat(world).isNotSameAs(before).extracting(cave -> cave.depth).isEqualTo(7);
    }

    @Test
    void saveScreenListsAndLoads() throws IOException {
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            StoryGame game = ferry(kagari);
            Position first = game.position();
            game.save(Slot.manual(0));
            for (SlotEntry entry : kagari.slots()) {
                String caption = entry instanceof SlotEntry.Saved saved
                        ? saved.info().text()
                        : ((SlotEntry.Unreadable) entry).problem().forPlayer();
                tell.accept(entry.slot().forPlayer() + ": " + caption);
            }
            SlotEntry picked = kagari.slots().get(0);
            game.next();

            Optional<Slot> slot = kagari.find(picked);
            if (slot.isPresent() && game.load(slot.get()) instanceof LoadResult.Diverged diverged) {
                tell.accept(diverged.divergence().forPlayer());
            }
            assertThat(told).containsExactly("Slot 1: " + ((Position.Line) first).text());
            assertThat(game.backlog()).hasSize(1);
        }
    }

    @Test
    void nextLaunchContinuesFromAPauseWithItsSettings() throws IOException {
        File filesDir = folder.toFile();
        Kagari kagari = Kagari.builder().data(filesDir.toPath()).open();
        ferry(kagari).next();
        kagari.settings().set("volume", Value.of(0.5));
        double volume = kagari.settings().get("volume", Value.of(1.0)).asDouble();
        kagari.pause();
        kagari.abandon();

        kagari = Kagari.builder().data(folder).open();
        StoryGame game = ferry(kagari);
        if (kagari.newest().isPresent() && game.loadNewest() instanceof LoadResult.Loaded loaded) {
            loaded.forPlayer().ifPresent(tell);
        }
        assertThat(game.backlog()).hasSize(2);
        assertThat(kagari.settings().get("volume", Value.NULL).asDouble())
                .isEqualTo(volume)
                .isEqualTo(0.5);
        kagari.close();
    }

    @Test
    void shippedSaveIsTakenOver() throws IOException {
        Files.writeString(folder.resolve("progress.json"), "{\"gold\": 3}");
        Kagari.Builder builder = Kagari.builder().data(folder.resolve("saves"));
        builder.takeOver(folder.resolve("progress.json"), Slot.manual(0));
        try (Kagari kagari = builder.open()) {
            assertThat(((StateLoad.Loaded) kagari.startState().load(Slot.manual(0)))
                            .moment()
                            .get("gold"))
                    .isEqualTo(Value.of(3));
        }
    }

    @Test
    void migrationsShipWithTheGame() throws IOException {
        Files.writeString(folder.resolve("migrations.yaml"), "renames: {pier: quay}");
        Start start = Start.random().withMigrations(Migrations.read(folder.resolve("migrations.yaml")));
        assertThat(start.migrations().current("pier")).isEqualTo("quay");
    }

    @Test
    void serverKeepsEachPlayersSaves() throws IOException {
        Kagari.Builder builder = Kagari.builder().data(folder);
        try (Players players = builder.openForPlayers();
                Kagari saves = players.open("account-17")) {
            saves.startState().commit(Moment.EMPTY.titled("Harbour"));
        }
        try (Kagari kagari = builder.player("account-17").open()) {
            assertThat(kagari.slots()).hasSize(1);
        }
    }
}
