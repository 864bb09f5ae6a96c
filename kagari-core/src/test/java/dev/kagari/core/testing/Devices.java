package dev.kagari.core.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.sync.Move;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.testkit.FaultyBackend;
import dev.kagari.testkit.FaultyBackend.Fault;
import dev.kagari.testkit.ManualClock;
import dev.kagari.testkit.ManualExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Devices with a disk and a clock each, which share one remote store. */
public class Devices {
    public static final Store SYNCED = Store.synced("sync", Store.of("disk", "memory"), Store.of("cloud", "memory"));

    public final FaultyBackend cloud = new FaultyBackend();
    private final List<Device> devices = new ArrayList<>();

    public static Wiring on(Store store, int keep) {
        return Wiring.from("novel").manualSlots(store, 8).autosave(Pipe.rollingSnapshots(store, keep));
    }

    public final class Device {
        public final FaultyBackend disk = new FaultyBackend();
        public final FaultyBackend line = new FaultyBackend(cloud);
        public final Tripwire atDisk = new Tripwire(disk);
        public final Tripwire atCloud = new Tripwire(line);
        public final ManualExecutor background = new ManualExecutor();
        public final List<Warning> warnings = new CopyOnWriteArrayList<>();
        public final List<Move> moves = new CopyOnWriteArrayList<>();
        public final ManualClock clock;
        public Wiring wiring = on(SYNCED, 3);
        public Kagari kagari;
        public StateGame game;

        public Device(String time) {
            clock = new ManualClock(Instant.parse(time));
            devices.add(this);
        }

        /** Ends any launch before it. Nothing has happened in the background yet. */
        public Device launch() throws IOException {
            quit();
            kagari = Kagari.builder()
                    .data(Path.of("unused"))
                    .wiring(wiring)
                    .use("disk", atDisk)
                    .use("cloud", atCloud)
                    .clock(clock)
                    .scheduler(clock)
                    .executor(background)
                    .onWarning(warnings::add)
                    .onSync(moves::add)
                    .open();
            game = kagari.startState();
            return this;
        }

        public void quit() throws IOException {
            if (kagari != null) {
                kagari.close();
            }
        }

        /** Commits and autosaves, and sends nothing. */
        public Device play(String... titles) throws IOException {
            for (String title : titles) {
                game.commit(game.moment().orElse(Moment.EMPTY).titled(title).with("at", Value.of(title)));
                kagari.flush();
            }
            return this;
        }

        public Device save(int slot) throws IOException {
            game.save(Slot.manual(slot));
            return this;
        }

        public Device load(String slot) throws IOException {
            assertThat(game.load(Slot.parse(slot))).isInstanceOf(StateLoad.Loaded.class);
            return this;
        }

        public Device startAgain() {
            game.close();
            game = kagari.startState();
            return this;
        }

        public Device sync() throws IOException {
            kagari.sync();
            return this;
        }

        public void idle(Duration time) {
            background.runAll();
            for (long second = 0; second < time.toSeconds(); second++) {
                clock.advance(Duration.ofSeconds(1));
                background.runAll();
            }
        }

        public List<String> slots() throws IOException {
            return Stores.slots(kagari);
        }

        /** Each as "slot: text | slot: text". */
        public List<String> forks() throws IOException {
            return kagari.forks().stream()
                    .map(fork -> Stream.of(fork.inSlot(), fork.setAside())
                            .map(side -> side.slot() + ": " + side.info().text())
                            .collect(joining(" | ")))
                    .toList();
        }

        public List<Warning.Kind> warned() {
            return warnings.stream().map(Warning::kind).toList();
        }
    }

    public static void level(Device... all) throws IOException {
        for (int round = 0; round < 2; round++) {
            for (Device device : all) {
                device.sync();
            }
        }
    }

    @AfterEach
    public void quitAll() throws IOException {
        cloud.inject(Fault.NONE);
        for (Device device : devices) {
            device.disk.inject(Fault.NONE);
            device.line.inject(Fault.NONE);
            device.atDisk.clear();
            device.atCloud.clear();
            device.quit();
        }
    }
}
