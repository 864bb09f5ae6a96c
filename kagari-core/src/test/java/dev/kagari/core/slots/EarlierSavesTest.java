package dev.kagari.core.slots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.api.sync.Fork;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Link;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Kagari's own housekeeping keeps, drops and says. */
class EarlierSavesTest extends Rig {
    private static final Toy STORY = new Toy("One; ? A | B; Two; ? C | D; Three; Four; Five; Six; ? E | F; Bye");

    private static List<String> earlier(Kagari kagari) throws IOException {
        return kagari.slots().stream()
                .filter(entry -> entry.slot().kind() == Slot.Kind.EARLIER)
                .map(entry -> "%s %s %s"
                        .formatted(
                                ((SlotEntry.Saved) entry).info().text(),
                                entry.origin().from(),
                                entry.origin().reason()))
                .toList();
    }

    private StateGame playthrough(Kagari kagari, String name, int commits) {
        return commit(
                kagari.startState(),
                IntStream.rangeClosed(1, commits).mapToObj(i -> name + i).toArray(String[]::new));
    }

    @Test
    void retriesDropEachOtherInSilenceAndNotAnotherPlaythrough() throws IOException {
        Kagari kagari = launch();
        playthrough(kagari, "short", 1);
        playthrough(kagari, "long", 30).save(Slot.manual(0));

        for (int retry = 0; retry < 20; retry++) {
            commit(loaded(kagari, Slot.manual(0)), "retry" + retry);
        }

        assertThat(earlier(kagari)).hasSize(10).contains("short1 auto-0 LEFT");
        assertThat(paths("auto/")).hasSize(13);
        assertThat(warnings).isEmpty();
    }

    @Test
    void gameWithTheLeastProgressGoesAndThePlayerIsTold() throws IOException {
        Kagari kagari = launch();
        for (int game = 0; game < 12; game++) {
            playthrough(kagari, "game" + game + "-", game == 4 ? 5 : 8);
        }

        assertThat(earlier(kagari)).hasSize(10).noneMatch(save -> save.startsWith("game4-"));
        assertThat(warnings).singleElement().satisfies(warning -> {
            assertThat(warning.kind()).isEqualTo(Warning.Kind.SAVE_DROPPED);
            assertThat(warning.message()).contains("game4-5");
        });
    }

    @Test
    void deletingOneOfTooManyEarlierSavesLeavesTheRest() throws IOException {
        var everKept = new HashMap<String, byte[]>();
        for (int game = 0; game < 14; game++) {
            try (Kagari kagari = launch(builder(NOVEL).autoSlots(1))) {
                playthrough(kagari, "game" + game + "-", 1);
            }
            everKept.putAll(files());
        }
        for (var file : everKept.entrySet()) {
            put(file.getKey(), file.getValue());
        }
        Kagari restored = launch(builder(NOVEL).autoSlots(1));
        List<String> before = earlier(restored);

        restored.delete(Slot.earlier(0));

        assertThat(before).hasSize(13);
        assertThat(earlier(restored)).isEqualTo(before.subList(1, 13));
    }

    @Test
    void finishedGamesGoBeforeAnUnfinishedOneWithLessProgress() throws IOException {
        Kagari kagari = launch();
        play(kagari.start(STORY), ".").close();
        for (int game = 0; game < 14; game++) {
            play(kagari.start(STORY), ".0.0....0.").close();
            runBackground();
        }

        assertThat(earlier(kagari)).hasSize(10).contains("One auto-0 LEFT");
    }

    @Test
    void saveOverAnotherGameKeepsItAndSaveOverAnAncestorDoesNot() throws IOException {
        Kagari kagari = launch(builder(NOVEL).autoSlots(0));
        StateGame first = playthrough(kagari, "first", 1);
        first.save(Slot.quick());
        commit(first, "first2").save(Slot.quick());
        assertThat(earlier(kagari)).isEmpty();

        playthrough(kagari, "second", 1).save(Slot.quick());

        assertThat(earlier(kagari)).containsExactly("first2 quick REPLACED");
        assertThat(kagari.forks()).isEmpty();
        assertThat(loaded(kagari, Slot.earlier(0)).undoable()).isOne();
    }

    @Test
    void replacedSavesStayBoundedWithoutAutosaves() throws IOException {
        Kagari kagari = launch(builder(NOVEL).autoSlots(0));
        for (int game = 0; game < 25; game++) {
            playthrough(kagari, "game" + game + "-", 1).save(Slot.quick());
        }

        assertThat(paths(".save")).hasSize(11);
        assertThat(warnings).hasSize(14);
    }

    @Test
    void autosaveThatAnotherCopyHasWrittenUnseenIsNotDeleted() throws IOException {
        Kagari one = launch();
        playthrough(one, "mine", 1);
        playthrough(launch(), "theirs", 1);

        assertThatThrownBy(() -> one.delete(Slot.auto(0))).hasMessageContaining("Nothing was deleted");

        assertThat(slots(one)).hasSize(2);
        one.delete(Slot.auto(0));
        assertThat(slots(one)).hasSize(1);
    }

    @Test
    void slotThatFindGaveFollowsItsSave() throws IOException {
        Kagari kagari = launch();
        StateGame game = playthrough(kagari, "step", 1);
        Slot found = kagari.find(kagari.slots().get(0)).orElseThrow();

        commit(game, "step2");

        assertThat(loaded(kagari, found).moment().orElseThrow().title()).isEqualTo("step1");
        assertThat(loaded(kagari, Slot.auto(0)).moment().orElseThrow().title()).isEqualTo("step2");
    }

    @Test
    void autosavesOfOneSecondWithOneTitleAreToldApart() throws IOException {
        Kagari kagari = launch();
        StateGame game = commit(kagari.startState(), "fight", "fight");
        List<SlotEntry> page = kagari.slots();

        commit(game, "fight");

        assertThat(kagari.slots()).containsAll(page);
        assertThat(kagari.find(page.get(0))).contains(Slot.auto(1));
        assertThat(kagari.find(page.get(1))).contains(Slot.auto(2));
        commit(game, "fight");
        assertThat(kagari.find(page.get(1))).isEmpty();
    }

    @Test
    void pickOfAForkTakesTheSideThatWasShownAmongSomeThatLookAlike() throws IOException {
        List<Kagari> copies = List.of(launch(), launch(), launch());
        for (int i = 0; i < 3; i++) {
            StateGame game = playthrough(copies.get(i), "step", i);
            commit(game, "fight").save(Slot.quick());
        }
        Kagari kagari = copies.get(2);
        Fork fork = kagari.forks().get(1);
        int moments = loaded(kagari, fork.setAside().slot()).undoable();

        assertThat(kagari.pick(fork, fork.setAside())).isTrue();

        assertThat(loaded(kagari, Slot.quick()).undoable()).isEqualTo(moments);
    }

    @ParameterizedTest
    @ValueSource(strings = {"novel", "desktop"})
    void linesAreAutosavedWithTheirReadFlagsWithinFiveSeconds(String preset) throws IOException {
        Kagari killed = launch(Wiring.from(preset));
        play(killed.start(new Toy("One; Two; Three; Four")), "..");
        for (int second = 0; second < 4; second++) {
            clock.advance(Duration.ofSeconds(1));
            runBackground();
        }
        killed.abandon();

        Kagari next = launch(Wiring.from(preset));
        assertThat(slots(next)).containsExactly("auto-0: Three");
        assertThat(show(next.start(new Toy("One; Two; Three; Four")).skip())).isEqualTo("Four");
    }

    @Test
    void readingOnPushesNoChoiceOutOfTheRotation() throws IOException {
        Kagari kagari = launch(builder(NOVEL).autoSlots(2));
        StoryGame game = play(kagari.start(STORY), ".0.0");
        for (int line = 0; line < 3; line++) {
            game.next();
            kagari.pause();
        }

        assertThat(slots(kagari)).containsExactly("auto-0: Six", "auto-1: Two", "auto-2: One");
        play(game, ".");
        assertThat(slots(kagari)).containsExactly("auto-0: Six", "auto-1: Two");
        assertThat(paths("auto/")).hasSize(2);
    }

    @Test
    void largeHistoryIsCutToItsNearestMomentsAndFailsNoSave() throws IOException {
        Kagari kagari = launch(builder(NOVEL).autoSlots(0));
        StateGame game = kagari.startState();
        for (int i = 100; i < 300; i++) {
            game.commit(Moment.EMPTY.titled("m" + i).with("text", (i + " ").repeat(100_000)));
        }

        game.save(Slot.quick());

        assertThat(bytes("game/player/slots/quick.save").length).isLessThan(5 << 20);
        StateGame back = loaded(kagari, Slot.quick());
        assertThat(back.undoable()).isEqualTo(10);
        assertThat(back.undo().get("text").asText()).startsWith("298 ");
    }

    @Test
    void storeWithNoRoomForTheHistoryTakesTheSaveWithoutIt() throws IOException {
        var small = new Link(backend) {
            @Override
            public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
                if (bytes.length > 5000) {
                    throw new StorageException(StorageException.Kind.FULL, "No room.");
                }
                return super.write(key, bytes, expected);
            }
        };
        Kagari kagari = launch(builder(NOVEL).use("default", small));

        commit(kagari.startState(), "x".repeat(9000), "last").save(Slot.quick());

        assertThat(loaded(kagari, Slot.quick()).undoable()).isZero();
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.HISTORY_FAILED);
    }
}
