package dev.kagari.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Write;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AutosaveTest extends Rig {
    private static final Toy LAPS = new Toy(":top; n += 1; Lap {n}; ? Again > top | Stop");

    private StoryGame laps(Kagari kagari, int count) {
        return play(kagari.start(LAPS), ".0".repeat(count - 1) + ".");
    }

    @Test
    void newestThreeRotate() throws IOException {
        Kagari kagari = launch();
        laps(kagari, 6).close();
        kagari.flush();
        assertThat(slots(kagari)).containsExactly("auto-0: Lap 6", "auto-1: Lap 5", "auto-2: Lap 4");
        assertThat(paths("/auto/")).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5})
    void asManyRotateAsAreConfigured(int count, @TempDir Path folder) throws IOException {
        try (Kagari kagari = Kagari.builder().data(folder).autoSlots(count).open()) {
            laps(kagari, 7);
            kagari.flush();
            assertThat(slots(kagari))
                    .isEqualTo(IntStream.range(0, count)
                            .mapToObj(i -> "auto-" + i + ": Lap " + (7 - i))
                            .toList());
        }
    }

    @Test
    void quittingSavesTheLine() throws IOException {
        try (Kagari kagari = launch()) {
            play(kagari.start(LAPS), ".0");
        }
        StoryGame game = launch().start(LAPS);
        game.load(Slot.auto(0));
        assertThat(show(game.position())).isEqualTo("Lap 2");
    }

    @Test
    void gameInWhichThePlayerDidNothingWritesNone() throws IOException {
        try (Kagari kagari = launch()) {
            kagari.start(new Toy("? A | B"));
            StoryGame game = kagari.start(LAPS);
            game.set("n", Value.of(5));
            game.save(Slot.quick());
            game.load(Slot.quick());
            game.set("n", Value.of(6));
        }
        assertThat(paths("/auto/")).isEmpty();
    }

    @Test
    void lastSaveOfAnotherPlaythroughIsSetAside() throws IOException {
        Kagari kagari = launch();
        laps(kagari, 9);
        laps(kagari, 4);
        assertThat(slots(kagari))
                .containsExactly("auto-0: Lap 4", "auto-1: Lap 3", "auto-2: Lap 2", "earlier-0: Lap 9");
    }

    @Test
    void lineLeftByALoadIsSetAsideButNotOneLeftByARewind() throws IOException {
        Kagari kagari = launch();
        StoryGame game = laps(kagari, 2);
        game.save(Slot.quick());
        play(game, "0.".repeat(7)).rewind(1);
        play(game, "0.".repeat(6));
        assertThat(slots(kagari)).noneMatch(slot -> slot.startsWith("earlier"));

        game.load(Slot.quick());
        play(game, "0.".repeat(12));
        assertThat(slots(kagari)).filteredOn(slot -> slot.startsWith("earlier")).containsExactly("earlier-0: Lap 7");
    }

    @Test
    void continuingOverManyLaunchesSetsNothingAsideAndGrowsNoLineage() throws Exception {
        laps(launch(), 1);
        for (int i = 0; i < 50; i++) {
            try (Kagari kagari = launch()) {
                StoryGame game = kagari.start(LAPS);
                game.load(Slot.auto(0));
                play(game, "0.");
            }
        }
        assertThat(slots(launch())).containsExactly("auto-0: Lap 51", "auto-1: Lap 50", "auto-2: Lap 49");
        byte[] newest = bytes(paths("/auto/").get(2));
        assertThat(SaveFormat.decode(newest).envelope().lineage().points()).hasSize(Lineage.BRANCHES);
    }

    @Test
    void pastTenEarlierSavesTheOneWithLeastProgressGoes() throws IOException {
        Kagari kagari = launch();
        for (int count : new int[] {20, 5, 6, 2, 7, 8, 9, 10, 11, 12, 13, 3}) {
            laps(kagari, count);
        }
        assertThat(slots(kagari).subList(3, 13))
                .extracting(slot -> Integer.valueOf(slot.replaceFirst(".*Lap ", "")))
                .containsExactly(13, 12, 11, 10, 9, 8, 7, 6, 5, 20);
        assertThat(paths("/auto/")).hasSize(13);
    }

    @Test
    void damagedAutosaveKeepsItsPlaceAndStaysUntilDeleted() throws IOException {
        Kagari kagari = launch();
        StoryGame game = laps(kagari, 3);
        byte[] damaged = bytes(paths("/auto/").get(2));
        damaged[40] ^= 1;
        put(paths("/auto/").get(2), damaged);
        assertThat(slots(kagari)).containsExactly("auto-0: DAMAGED", "auto-1: Lap 2", "auto-2: Lap 1");

        play(game, "0.".repeat(5));
        for (int i = 0; i < 12; i++) {
            laps(kagari, 4);
        }
        assertThat(slots(kagari)).endsWith("earlier-10: DAMAGED");
        kagari.delete(Slot.earlier(10));
        assertThat(holds(damaged)).isFalse();
    }

    @Test
    void saveThatIsDamagedBehindOurBackIsNotRotatedAway() throws IOException {
        StoryGame game = laps(launch(), 3);
        byte[] damaged = bytes(paths("/auto/").get(0));
        Arrays.fill(damaged, (byte) 0);
        put(paths("/auto/").get(0), damaged);
        play(game, "0.".repeat(5));
        assertThat(holds(damaged)).isTrue();
    }

    @Test
    void deletingAnAutosaveLeavesTheEarlierOnesWhereTheyAre() throws IOException {
        Kagari kagari = launch();
        laps(kagari, 9);
        laps(kagari, 3);
        kagari.delete(Slot.auto(0));
        assertThat(slots(launch())).containsExactly("auto-0: Lap 2", "auto-1: Lap 1", "earlier-0: Lap 9");
    }

    @Test
    void failureIsHeardReportedAndRetried() throws IOException {
        Kagari kagari = launch();
        StoryGame game = laps(kagari, 1);
        backend.inject(Fault.FULL);
        play(game, "0.".repeat(20));

        assertThat(warnings).anyMatch(warning -> warning.kind() == Warning.Kind.AUTOSAVE_FAILED);
        assertThatThrownBy(kagari::flush).hasMessageContainingAll("autosave failed", "The disk is full");
        assertThat(slots(launch())).containsExactly("auto-0: Lap 1");

        backend.inject(Fault.NONE);
        game.save(Slot.quick());
        runBackground();
        assertThat(slots(launch()))
                .containsExactly("quick: Lap 21", "auto-0: Lap 21", "auto-1: Lap 20", "auto-2: Lap 19");
        assertThat(writes.stream().filter(write -> write.kind() == Write.Kind.AUTOSAVE && write.failure() == null))
                .as("only what would be kept had been queued")
                .hasSize(1 + 3);
    }

    @Test
    void closeReportsWhatCouldNotBeStoredAndCanBeTriedAgain() throws IOException {
        Kagari kagari = launch();
        play(kagari.start(LAPS), ".0");
        backend.inject(Fault.FULL);
        assertThatThrownBy(kagari::close).isInstanceOf(IOException.class);
        backend.inject(Fault.NONE);
        kagari.close();
        assertThat(slots(launch())).startsWith("auto-0: Lap 2");
    }

    @Test
    void readsSeeAPendingWriteAndADeleteCancelsIt() throws IOException {
        Kagari kagari = launch();
        StoryGame game = kagari.start(LAPS);
        game.next();
        assertThat(files()).isEmpty();
        assertThat(game.load(Slot.auto(0))).isInstanceOf(LoadResult.Loaded.class);

        kagari.delete(Slot.auto(0));
        kagari.close();
        assertThat(slots(launch())).isEmpty();
    }

    @Test
    void twoProcessesKeepBothTheirLastSaves() throws IOException {
        StoryGame one = laps(launch(), 1);
        StoryGame other = laps(launch(), 11);
        for (int i = 0; i < 5; i++) {
            play(one, "0.");
            play(other, "0.");
        }
        play(one, "0.".repeat(3));
        assertThat(slots(launch()))
                .containsExactly("auto-0: Lap 9", "auto-1: Lap 8", "auto-2: Lap 7", "earlier-0: Lap 16");
    }

    @Test
    void gameCanAskForOneAndGetsNoSecondOfTheSameState() throws IOException {
        Kagari kagari = launch();
        StoryGame game = play(kagari.start(new Toy("One; Two; Three")), ".");
        game.autosaveNow();
        game.autosaveNow();
        assertThat(slots(kagari)).containsExactly("auto-0: Two");

        game.back();
        game.close();
        assertThat(slots(kagari)).as("a rewind is a change").containsExactly("auto-0: One", "auto-1: Two");
    }

    @Test
    void jumpIsWorthOneAfterALoadButNotAtTheStartOfAGameAndASettingNeverIs() throws IOException {
        Kagari kagari = launch();
        Toy story = new Toy("x += 0; One; end; :shop; Wares; end; :inn; Beds");
        try (StoryGame game = kagari.start(story)) {
            game.jump("shop");
            game.save(Slot.quick());
        }
        try (StoryGame game = kagari.start(story)) {
            game.load(Slot.quick());
            game.set("x", Value.of(1));
        }
        assertThat(slots(kagari)).containsExactly("quick: Wares");

        try (StoryGame game = kagari.start(story)) {
            game.load(Slot.quick());
            game.jump("inn");
        }
        assertThat(slots(kagari)).containsExactly("quick: Wares", "auto-0: Beds");
    }
}
