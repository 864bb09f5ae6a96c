package dev.kagari.core.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Write;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Named slots, a slot's details, settings, saving in the background, Continue and old files. */
class SaveScreenTest extends Rig {
    private static final Toy STORY = new Toy("One; ? A | B; Two; Three");

    @Test
    void anyTextNamesASlotOfItsOwn() throws IOException {
        List<String> names = List.of(
                "Boss",
                "boss",
                " boss ",
                "../../x",
                "CON",
                "é",
                "e\u0301",
                "\uD800",
                "a\nb",
                "quick",
                "x".repeat(5000));
        StateGame game = launch(builder(NOVEL).autoSlots(0)).startState();
        for (String name : names) {
            commit(game, name).save(Slot.named(name));
        }

        Kagari later = launch();
        assertThat(later.slots())
                .extracting(entry -> entry.slot().name())
                .containsExactlyElementsOf(new TreeSet<>(names));
        for (String name : names) {
            assertThat(loaded(later, Slot.parse("named:" + name))
                            .moment()
                            .orElseThrow()
                            .title())
                    .isEqualTo(name);
        }
        later.delete(Slot.named("Boss"));
        assertThat(later.slots()).hasSize(names.size() - 1);
    }

    @Test
    void namedSaveKeepsItsNameThroughAnImportAndAsAnEarlierSaveAndCanBeDeletedWhenDamaged(@TempDir Path folder)
            throws IOException {
        Kagari kagari = launch(builder(NOVEL).autoSlots(0));
        kagari.start(STORY).save(Slot.named("Cave"), "By the cave");
        kagari.exportSave(Slot.named("Cave"), folder.resolve("a.save"));
        kagari.importSave(folder.resolve("a.save"), Slot.named("Copy"), false);
        kagari.start(STORY).save(Slot.named("Cave"));

        assertThat(slots(kagari)).containsExactly("named:Cave: One", "named:Copy: One", "earlier-0: One");
        assertThat(kagari.slots().get(2).origin().from()).isEqualTo(Slot.named("Cave"));
        assertThat(((SlotEntry.Saved) kagari.slots().get(1)).info().name()).isEqualTo("By the cave");

        backend.damage(keys(backend, "slots/").get(0));
        kagari.delete(kagari.slots().get(0).slot());
        assertThat(kagari.slots()).hasSize(2).allMatch(SlotEntry.Saved.class::isInstance);
    }

    @Test
    void fieldsAndPlayTimeGoOnFromALoadAndPausesDoNotCount() throws IOException {
        Kagari kagari = launch(NOVEL);
        StateGame first = commit(kagari.startState(), "1");
        first.describe(Map.of("level", Value.of(3)));
        clock.advance(Duration.ofSeconds(60));
        kagari.pause();
        clock.advance(Duration.ofHours(8));
        commit(first, "2");
        clock.advance(Duration.ofHours(1));

        StateGame second = loaded(launch(NOVEL), Slot.auto(0));
        clock.advance(Duration.ofSeconds(5));
        second.save(Slot.quick());

        SlotInfo info = ((SlotEntry.Saved) kagari.slots().get(0)).info();
        assertThat(List.of(info.fields(), info.playTime()))
                .containsExactly(Map.of("level", Value.of(3)), Duration.ofSeconds(65));
        assertThatThrownBy(() -> second.describe(Map.of("map", Value.of("x".repeat(70_000)))))
                .hasMessageContaining("64 KiB");
    }

    @Test
    void settingsOfTwoCopiesMergeAndTakeNoSlot() throws IOException {
        Kagari one = launch();
        Kagari other = launch();
        one.settings().set("volume", Value.of(0.5));
        one.settings().set("old", Value.of(1));
        one.settings().remove("old");
        other.settings().set("language", Value.of("ja"));
        other.deviceSettings().set("volume", Value.of(1));
        one.close();
        other.close();

        Kagari later = launch();
        assertThat(later.settings().all()).isEqualTo(Map.of("volume", Value.of(0.5), "language", Value.of("ja")));
        assertThat(later.deviceSettings().all()).isEqualTo(Map.of("volume", Value.of(1)));
        assertThat(later.slots()).isEmpty();
    }

    @Test
    @Timeout(30)
    void saveInTheBackgroundReturnsWhileTheStoreHangsAndItsFailureIsHeard() throws Exception {
        Kagari kagari = launch(builder(NOVEL).autoSlots(0));
        StateGame game = commit(kagari.startState(), "1");
        backend.inject(Fault.STALLED);

        CompletableFuture<Void> saved = game.saveInBackground(Slot.quick(), "");
        backend.awaitStall();
        commit(game, "2");
        assertThat(saved).isNotDone();
        backend.inject(Fault.NONE);
        saved.join();
        assertThat(slots(kagari)).containsExactly("quick: 1");

        backend.inject(Fault.FULL);
        assertThatThrownBy(game.saveInBackground(Slot.quick(), "")::join).hasCauseInstanceOf(IOException.class);
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.SAVE_FAILED);
    }

    @Test
    void newestIsTheAutosaveUnlessAManualSaveWentOnFromIt() throws IOException {
        Kagari kagari = launch();
        assertThat(kagari.newest()).isEmpty();
        StoryGame game = play(kagari.start(STORY), ".");
        game.save(Slot.manual(0));
        assertThat(kagari.newest()).contains(Slot.auto(0));

        play(game, "0").save(Slot.named("On"));

        StoryGame next = kagari.start(STORY);
        next.loadNewest();
        assertThat(show(next.position())).isEqualTo("Two");
    }

    @Test
    void debouncedCommitsTakeOnePictureOfTheGamesSizeForEachWrite() throws IOException {
        Kagari kagari = launch(Wiring.from("desktop"));
        StateGame game = kagari.startState();
        var pictures = new AtomicInteger();
        game.takeThumbnails(() -> Thumbnail.ofPixels(1, 1, new int[] {pictures.incrementAndGet()}, 64, 48));

        for (int frame = 0; frame < 600; frame++) {
            commit(game, "frame");
            clock.advance(Duration.ofMillis(20));
        }
        kagari.flush();

        assertThat(pictures)
                .hasValue((int) writes.stream()
                        .filter(write -> write.kind() == Write.Kind.AUTOSAVE)
                        .count())
                .hasValue(3);
        assertThat(ByteBuffer.wrap(((SlotEntry.Saved) kagari.slots().get(0))
                                .info()
                                .thumbnail()
                                .png())
                        .getInt(16))
                .isEqualTo(64);
    }

    @Test
    void oldFileIsTakenOverOnceAndStays(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("hero.dat"), "Cave");
        Path broken = Files.writeString(folder.resolve("broken.dat"), "?");
        Supplier<Kagari> launch = () -> launch(builder(NOVEL)
                .takeOver(folder.resolve("absent"), Slot.quick())
                .takeOver(broken, Slot.manual(1))
                .takeOver(folder.resolve("late.dat"), Slot.manual(0), bytes -> Moment.EMPTY.titled("Late"))
                .takeOver(file, Slot.manual(0), bytes -> Moment.EMPTY.titled(new String(bytes, UTF_8))));

        assertThat(launch.get().newest()).contains(Slot.manual(0));
        Files.writeString(file, "Hall");
        Files.writeString(folder.resolve("late.dat"), "");
        assertThat(slots(launch.get())).containsExactly("0: Cave", "named:late.dat: Late");
        launch.get().delete(Slot.named("late.dat"));

        assertThat(slots(launch.get())).containsExactly("0: Cave");
        assertThat(file).hasContent("Hall");
        assertThat(warnings).hasSize(4).allMatch(warning -> warning.message().contains("broken.dat"));
    }
}
