package dev.kagari.core.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Write;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import dev.kagari.core.testing.Tripwire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What one thread may do while another is in a game's call. */
@Timeout(30)
class LockingTest extends Rig {
    private static final Toy STORY = new Toy("Hello; ? A | B; Then; ? C | D; Bye");

    /** Fails by a timeout if the calling thread holds a lock that the work needs. */
    private static <T> T onAnotherThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start())
                .orTimeout(5, TimeUnit.SECONDS)
                .join();
    }

    @Test
    void gameGoesOnWhileItsSaveWaitsForTheStore() throws IOException {
        var store = new Tripwire(backend);
        StoryGame game = launch(builder(NOVEL).use("default", store)).start(STORY);
        var meanwhile = new ArrayList<String>();
        store.once("swap .*quick", () -> meanwhile.add(show(onAnotherThread(game::next))));

        game.save(Slot.quick());

        assertThat(meanwhile).containsExactly("[A, B]");
        game.load(Slot.quick());
        assertThat(show(game.position())).isEqualTo("Hello");
    }

    @Test
    void writeListenerMayReadTheGame() throws IOException {
        var game = new AtomicReference<StoryGame>();
        var heard = new ConcurrentHashMap<Write.Kind, Object>();
        game.set(launch(builder(NOVEL)
                        .onWrite(write -> heard.put(write.kind(), onAnotherThread(game.get()::variables))))
                .start(STORY));

        game.get().save(Slot.quick());

        assertThat(heard).containsOnlyKeys(Write.Kind.MANUAL, Write.Kind.META);
    }

    @Test
    void cameraExitHandlerAndLoadCheckRunOutsideTheLock() throws IOException {
        var seen = new ArrayList<String>();
        StoryGame game = launch().start(
                        STORY,
                        Start.random()
                                .onExit(ended -> seen.add("exit "
                                        + onAnotherThread(ended::backlog).size())));
        game.takeThumbnails(() -> {
            seen.add("camera " + onAnotherThread(game::backlog).size());
            return null;
        });

        play(game, ".0.0.");
        game.load(
                Slot.auto(0),
                loaded -> seen.add("check " + onAnotherThread(game::backlog).size()));

        assertThat(seen).containsExactly("camera 2", "camera 4", "exit 6", "check 6");
    }

    @Test
    void autosaveThatIsOvertakenAtItsCameraDoesNotBecomeTheNewest() throws IOException {
        Kagari kagari = launch(NOVEL.autosave(Pipe.singleSlot(Wiring.DEFAULT_STORE)));
        StateGame game = kagari.startState();
        game.takeThumbnails(() -> onAnotherThread(() -> {
            game.takeThumbnails(() -> null);
            game.commit(Moment.EMPTY.titled("second"));
            return null;
        }));

        commit(game, "first");

        assertThat(slots(kagari)).containsExactly("auto-0: second");
    }

    @Test
    void closingWritesTheAutosaveThatStillWaitsForItsCamera() throws IOException {
        Kagari kagari = launch();
        StateGame game = kagari.startState();
        game.takeThumbnails(() -> onAnotherThread(() -> {
            assertThatCode(kagari::close).doesNotThrowAnyException();
            return null;
        }));

        commit(game, "1");

        assertThat(slots(launch())).containsExactly("auto-0: 1");
    }

    @Test
    void gamesOfAnAbandonedKagariTakeNothing() throws IOException {
        Kagari kagari = launch();
        StateGame state = kagari.startState();
        state.commit(Moment.EMPTY);
        StoryGame story = kagari.start(STORY);

        kagari.abandon();

        assertThatThrownBy(() -> state.commit(Moment.EMPTY)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> state.save(Slot.quick())).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(story::next).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> story.save(Slot.quick())).isInstanceOf(IllegalStateException.class);
        story.close();
        state.close();
        runBackground();
        assertThat(files()).isEmpty();
    }

    @Test
    void saveThatIsOvertakenAtItsCameraDoesNotReplaceTheLaterOne() throws IOException {
        Kagari kagari = launch();
        StateGame game = kagari.startState();
        commit(game, "first");
        game.takeThumbnails(() -> onAnotherThread(() -> {
            game.takeThumbnails(() -> null);
            commit(game, "second");
            assertThatCode(() -> game.save(Slot.quick())).doesNotThrowAnyException();
            return null;
        }));

        game.save(Slot.quick());

        assertThat(slots(kagari)).contains("quick: second");
    }

    @Test
    void closingWritesTheManualSaveThatStillWaitsForItsCamera() throws IOException {
        Kagari kagari = launch();
        StoryGame game = kagari.start(STORY);
        game.takeThumbnails(() -> onAnotherThread(() -> {
            assertThatCode(kagari::close).doesNotThrowAnyException();
            return null;
        }));

        game.save(Slot.quick());

        assertThat(slots(launch())).containsExactly("quick: Hello");
    }
}
