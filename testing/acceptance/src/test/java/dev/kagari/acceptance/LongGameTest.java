package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Games that are long enough for their autosaves to hold only what has changed, and for their traces to be packed. */
class LongGameTest extends LongGames {
    @Test
    void whicheverFilesAreLeftAWholeEarlierSaveLoads() throws IOException {
        Path data = folder.resolve("data");
        long day = playLongAndCrash(builder(data), 250);
        assertThat(written.get() / 250).isLessThan(10_000);
        List<Path> files = autosaves(data);
        assertThat(files).hasSize(5).filteredOn(LongGames::isBase).hasSize(2);

        for (int subset = 1; subset < 1 << files.size(); subset++) {
            Path copy = Files.createDirectories(folder.resolve(subset + "/game/player/auto"));
            for (int i = 0; i < files.size(); i++) {
                if ((subset >> i & 1) == 1) {
                    Files.copy(files.get(i), copy.resolve(files.get(i).getFileName()));
                }
            }
            warnings.clear();
            if ((subset & 0b11) != 0) {
                long loaded = dayOnContinuing(builder(folder.resolve("" + subset)));
                assertThat(loaded == day).as("the newest, of %s", subset).isEqualTo((subset & 0b10010) == 0b10010);
                assertThat(loaded).isBetween(2990L, day);
            } else {
                try (Kagari kagari = builder(folder.resolve("" + subset)).open()) {
                    assertThat(start(kagari, STORY).loadNewest())
                            .isInstanceOfSatisfying(
                                    LoadResult.Diverged.class,
                                    refused -> assertThat(refused.divergence().describe())
                                            .contains("only the changes since"));
                }
            }
            assertThat(warned().contains(Warning.Kind.AUTOSAVE_INCOMPLETE))
                    .as("a warning, of %s", subset)
                    .isEqualTo(subset > 0b11 && (subset & 0b10) == 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"20, crash", "3, close", "3, pause"})
    void damagedBaseCostsNothingOnceItIsNoticedOrTheGameIsLeft(int selections, String end) throws IOException {
        Path data = folder.resolve("data");
        Kagari kagari = builder(data).open();
        StoryGame game = playLong(kagari, 0);
        for (Path base : autosaves(data).stream().filter(LongGames::isBase).toList()) {
            damage(base);
        }
        playStored(kagari, game, selections);

        if (end.equals("close")) {
            kagari.close();
        } else if (end.equals("pause")) {
            kagari.pause();
        }
        kagari.abandon();

        assertThat(dayOnContinuing(builder(data))).isEqualTo(3001 + selections);
    }

    @Test
    void spareFromTheLaunchBeforeLoadsIfTheBaseIsDamaged() throws IOException {
        Path data = folder.resolve("data");
        long day = playLong(builder(data), 5);
        Kagari killed = builder(data).open();
        playStored(killed, resumed(killed), 10);
        killed.abandon();

        damage(autosaves(data).get(1));

        assertThat(dayOnContinuing(builder(data))).isEqualTo(day);
        assertThat(warned()).containsExactly(Warning.Kind.AUTOSAVE_INCOMPLETE);
    }

    private static void damage(Path file) throws IOException {
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 1000));
    }

    @Test
    void changesGoThroughTheCodecsAndAnExportIsOneFile() throws IOException {
        Path data = folder.resolve("data");
        Wiring signed = Wiring.from("novel")
                .codecs(List.of(Part.of("gzip"), Part.<Codec>of("hmac").with("key", "a key for a test")));
        long day = playLong(builder(data).wiring(signed), 5);
        Path exported = folder.resolve("exported.save");
        Kagari kagari = builder(data).wiring(signed).open();
        StoryGame game = playStored(kagari, resumed(kagari), 1);
        written.set(0);
        playStored(kagari, game, 1);
        assertThat(written.get()).isLessThan(15_000);
        kagari.exportSave(Slot.auto(0), exported);
        kagari.abandon();
        List<Path> files = autosaves(data);
        assertThat(builder(data).wiring(signed).inspect(files.get(files.size() - 1)))
                .isEqualTo(builder(data).wiring(signed).inspect(exported))
                .isInstanceOf(SaveFile.StorySave.class);
        assertThat(builder(data).wiring(signed).doctor(false).findings()).isEmpty();
        assertThat(dayOnContinuing(builder(data).wiring(signed))).isEqualTo(day + 2);
    }

    @Test
    void deletingAnAutosaveSparesThoseThatBuildOnItAndBringsNoneBack() throws IOException {
        Path data = folder.resolve("data");
        try (Kagari kagari = builder(data).open()) {
            StoryGame game = playLong(kagari, 0);
            do {
                play(game, 1);
                kagari.flush();
            } while (!isBase(autosaves(data).get(autosaves(data).size() - 2)));
            kagari.slots();
            kagari.delete(Slot.auto(1));
            long day = day(game);
            Games.loaded(game.load(Slot.auto(0)));
            assertThat(day(game)).isEqualTo(day);
            while (!kagari.slots().isEmpty()) {
                assertThat(kagari.slots())
                        .allMatch(entry ->
                                entry instanceof SlotEntry.Saved && entry.slot().kind() == Slot.Kind.AUTO);
                kagari.delete(Slot.auto(0));
            }
        }
    }

    @Test
    void gameThatWasLeftStaysAsOneEarlierSave() throws IOException {
        Path data = folder.resolve("data");
        long day = playLong(builder(data), 5);
        try (Kagari kagari = builder(data).open()) {
            StoryGame game = start(kagari, STORY);
            for (int i = 0; i < 5; i++) {
                play(game, 1);
                kagari.flush();
            }
            assertThat(kagari.slots()).hasSize(4);
            Games.loaded(game.load(Slot.earlier(0)));
            assertThat(day(game)).isEqualTo(day);
        }
    }

    @Test
    void anotherDeviceGetsTheGameAndGoesOnWithIt() throws IOException {
        Path wiring = Files.writeString(folder.resolve("wiring.yaml"), """
                backends:
                  disk:    {type: filesystem}
                  cloud:   {type: filesystem, path: ../cloud}
                  default: {type: synced, local: disk, remote: cloud}
                """);
        long day = playLong(builder(folder.resolve("desk")).config(wiring), 5);
        for (String device : List.of("laptop", "desk", "laptop")) {
            try (Kagari kagari = builder(folder.resolve(device)).config(wiring).open()) {
                kagari.sync();
                StoryGame game = start(kagari, STORY);
                Games.loaded(game.loadNewest());
                assertThat(day(game)).isEqualTo(day);
                for (int i = 0; i < 4; i++, day++) {
                    play(game, 1);
                    kagari.sync();
                }
                assertThat(kagari.slots()).hasSize(3);
            }
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void packedAndForgottenStepsComeBackForARewindABacklogAndAPatch() throws IOException {
        try (Kagari kagari = builder(folder).open()) {
            StoryGame game = play(start(kagari, STORY), 300);
            Map<String, Value> early = game.variables();
            Map<String, Value> late = play(game, 11_000).variables();
            game.save(Slot.quick());
            game.rewind(2 * 300 + 1);
            assertThat(game.variables()).isEqualTo(early);

            Games.loaded(game.load(Slot.quick()));
            game.save(Slot.manual(0));
            StoryGame patched = start(kagari, STORY.replace("Morning();", "s!(\"Night falls.\"); Morning();"));
            assertThat(Games.loaded(patched.load(Slot.manual(0))).carried()).isFalse();
            assertThat(patched.variables()).isEqualTo(late);
            game.rewind(2 * 300 + 1);
            assertThat(game.variables()).isEqualTo(early);
        }
    }

    @Test
    void lineWithANumberDoesNotGrowTheMetaAndIsNeverTakenForRead() throws IOException {
        playLong(builder(folder), 0);
        try (Kagari kagari = builder(folder).open();
                Stream<Path> meta = Files.list(folder.resolve("game/player/meta"))) {
            assertThat(meta.mapToLong(file -> file.toFile().length()).sum()).isLessThan(2000);
            StoryGame game = start(kagari, STORY);
            assertThat(((Position.Line) game.position()).read()).isTrue();
            play(game, 3100).choose(0);
            assertThat(((Position.Line) game.position()).read()).isFalse();
            game.next();
            assertThat(((Position.Line) game.back()).read()).isTrue();
        }
    }
}
