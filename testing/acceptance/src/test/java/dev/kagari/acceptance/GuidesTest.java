package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.name.Names;
import com.google.inject.util.Modules;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.Element;
import dev.kagari.api.state.History;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Namespace;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.Schema;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.state.Stateful;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.examples.wiring.ThreeWayModule;
import dev.kagari.testkit.FaultyBackend;
import dev.kagari.testkit.ManualClock;
import dev.kagari.testkit.TimingContract;
import dev.kagari.testkit.TransformContract;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of the guides for deployers, integrators and state games. */
class GuidesTest {
    @TempDir
    Path folder;

    @Test
    void deployerListensAndOverrides() throws IOException {
        var sizes = new ConcurrentHashMap<String, Integer>();
        Path file = Project.ROOT.resolve("examples/wiring/three-way.yaml");
        Kagari kagari = Kagari.builder()
                .data(folder)
                .config(file)
                .onWrite(write -> sizes.put(write.branch(), write.size()))
                .open();
        kagari.startState().commit(Moment.EMPTY);
        kagari.close();
        assertThat(sizes).containsOnlyKeys("tab", "db", "disk");

        Backend mine = new FaultyBackend();
        Module override = binder ->
                binder.bind(Backend.class).annotatedWith(Names.named("disk")).toInstance(mine);
        Injector injector = Guice.createInjector(
                Modules.override(new ThreeWayModule(folder)).with(override));
        try (Kagari injected = injector.getInstance(Kagari.class)) {
            injected.startState().commit(Moment.EMPTY);
        }
        assertThat(mine.list(new Key("game"))).hasSize(1);
    }

    @Nested
    class EveryMinute extends TimingContract {
        @Override
        protected Timing timing() {
            Timing everyMinute = (latest, waited) -> Duration.ofSeconds(Math.max(0, 59 - waited.toSeconds()));
            return everyMinute;
        }

        @Override
        protected Duration longestWait() {
            return Duration.ofMinutes(1);
        }
    }

    @Nested
    class WithoutCache extends TransformContract {
        @Override
        protected Transform transform() {
            Transform withoutCache = save ->
                    save.withHistory(history -> History.of(history.current().without("cache")));
            return withoutCache;
        }
    }

    @Test
    void deployerPassesPartsAsObjects() throws IOException {
        Backend backend = new FaultyBackend();
        Timing everyMinute = (latest, waited) -> Duration.ofSeconds(Math.max(0, 59 - waited.toSeconds()));
        Transform withoutCache =
                save -> save.withHistory(history -> History.of(history.current().without("cache")));
        Store vault = Store.of("vault", backend);
        Wiring wiring = Wiring.from("novel")
                .autosave(Pipe.timed(everyMinute, Pipe.transformed(withoutCache, Pipe.singleSlot(vault))));

        try (Kagari kagari = Kagari.builder().data(folder).wiring(wiring).open()) {
            StateGame game = kagari.startState();
            game.commit(Moment.EMPTY.with("cache", 1));
            game.load(Slot.auto(0));
            assertThat(game.moment()).hasValue(Moment.EMPTY);
        }
        assertThat(backend.list(new Key("game"))).hasSize(1);
    }

    @Test
    void integratorTestsAFullDisk() throws IOException {
        var disk = new FaultyBackend();
        var clock = new ManualClock();
        try (Kagari kagari = Kagari.builder()
                .data(folder)
                .use("default", disk)
                .scheduler(clock)
                .open()) {
            disk.inject(FaultyBackend.Fault.FULL);
            kagari.startState().commit(Moment.EMPTY);
            assertThrows(IOException.class, kagari::flush);
            disk.inject(FaultyBackend.Fault.NONE);
        }
        assertThat(disk.list(new Key("game"))).hasSize(1);
    }

    @Test
    void stateGameCommitsMigratesAndRegistersParts() throws IOException {
        var told = new ArrayList<String>();
        Consumer<String> tell = told::add;
        try (Kagari kagari = Games.inMemory()) {
            StateGame game = kagari.startState();
            Moment now = Moment.EMPTY.titled("Cave").with("gold", 3);
            game.commit(now);
            game.commit(now.titled("Hall").with("torch", true));
            now = game.undo();
            game.save(Slot.manual(0), "Before the hall");

            StateLoad result = game.load(Slot.manual(0));
            if (result instanceof StateLoad.Loaded loaded) {
                now = loaded.moment();
                loaded.notes().forEach(tell);
            } else if (result instanceof StateLoad.Failed failed) {
                tell.accept(failed.divergence().forPlayer());
            }
            assertThat(now.title()).isEqualTo("Cave");

            Schema schema = Schema.FIRST
                    .then(2, moment -> moment.with("coins", moment.get("gold")).without("gold"))
                    .then(3, moment -> moment.with("luck", 0));
            StateGame patched = kagari.startState(schema);
            patched.load(Slot.manual(0));
            assertThat(patched.redo().variables()).containsOnlyKeys("coins", "luck", "torch");

            var pose = new AtomicReference<>(Value.of("standing"));
            SavedGame saved = kagari.startSavedGame(SavedGame.Options.DEFAULT);
            Namespace player = saved.persistent("player", Map.of("trust", Value.of(0)));
            Element mei = saved.element("mei", Stateful.of(pose::get, pose::set));
            BacklogLine first = saved.commitLine("quay/1", "Mei", "You waited?", Value.NULL);

            player.set("trust", Value.of(1));
            pose.set(Value.of("sitting"));
            mei.markDirty();
            saved.commitLine("quay/2", "Mei", "Sit with me.", Value.NULL);
            saved.restoreToHistory(first.token());
            assertThat(List.of(pose.get(), player.get("trust"))).containsExactly(Value.of("standing"), Value.of(0));
        }
        assertThat(told).isEmpty();
    }
}
