package dev.kagari.core.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.core.save.SeededIds;
import dev.kagari.core.testing.Devices;
import dev.kagari.core.testing.Link;
import dev.kagari.testkit.FaultyBackend;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Three devices with skewed clocks play through outages, lost replies, late writes and crashes. In half the runs the
 * remote's conditional writes are not atomic and its listings lag.
 */
class SyncSimulationTest {
    private static final int RUNS = Integer.getInteger("kagari.syncRuns", 1000);
    private static final int FIRST_SEED = Integer.getInteger("kagari.syncSeed", RUNS);
    private static final int STEPS = 60;

    private static final class Run implements SimulatedDevice.World {
        private final Random random;
        private final Promises promises = new Promises();
        private final Backend cloud = new FaultyBackend();
        private final List<Link.Call<?>> delayed = new ArrayList<>();
        private final List<SimulatedDevice> devices;
        private final boolean isAtomic;
        private final StringBuilder story = new StringBuilder();
        private boolean isCalm = true;
        private volatile AssertionError nestedFailure;

        Run(int seed, List<SimulatedDevice> devices) {
            random = new Random(seed);
            isAtomic = seed % 2 == 0;
            this.devices = devices;
        }

        @Override
        public Random random() {
            return random;
        }

        @Override
        public Promises promises() {
            return promises;
        }

        @Override
        public boolean isCalm() {
            return isCalm;
        }

        @Override
        public void tell(SimulatedDevice device, Object event) {
            story.append("\n").append(devices.indexOf(device)).append(": ").append(event);
        }

        @Override
        public void delay(Link.Call<?> write) {
            delayed.add(write);
        }

        @Override
        public void meanwhile() {
            try {
                if (!isCalm && random.nextInt(8) == 0) {
                    step();
                }
            } catch (AssertionError | RuntimeException e) {
                // This runs inside a backend's call, and Kagari would take it for a failure of storage.
                nestedFailure = new AssertionError(e.toString(), e);
            }
        }

        private void step() {
            try {
                if (!delayed.isEmpty() && random.nextInt(8) == 0) {
                    delayed.remove(random.nextInt(delayed.size())).on(cloud);
                }
                devices.get(random.nextInt(3)).act();
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }

        private Map<String, Revision> remote() throws IOException {
            var revisions = new HashMap<String, Revision>();
            for (Key key : cloud.list(new Key("game"))) {
                revisions.put(key.path(), cloud.read(key).orElseThrow().revision());
            }
            return revisions;
        }

        String stores() throws IOException {
            var text = new StringBuilder("\nremote: " + new TreeSet<>(remote().keySet()));
            for (SimulatedDevice device : devices.subList(0, 3)) {
                text.append("\n").append(devices.indexOf(device)).append(": ").append(device.keys());
            }
            return text.toString().replace("game/player-player/", "");
        }

        /** Returns how many forks were left for the player. */
        int check() throws IOException {
            for (SimulatedDevice device : devices.subList(0, 3)) {
                device.join(this, cloud, isAtomic);
            }
            isCalm = false;
            for (int step = 0; step < STEPS; step++) {
                step();
            }
            if (nestedFailure != null) {
                throw nestedFailure;
            }
            isCalm = true;
            for (Link.Call<?> write : delayed) {
                write.on(cloud);
            }
            devices.forEach(SimulatedDevice::calmDown);
            // Level once all three have synced in turn and the remote has not changed.
            Map<String, Revision> before = null;
            for (int round = 0; !remote().equals(before); round++) {
                assertThat(round).as("rounds of syncing").isLessThan(4);
                before = remote();
                for (SimulatedDevice device : devices.subList(0, 3)) {
                    device.kagari().sync();
                }
            }
            SimulatedDevice newcomer = devices.get(3);
            newcomer.join(this, cloud, isAtomic);
            Map<Slot, String> slots = newcomer.look();
            assertThat(promises.broken(slots)).as("lost from %s", slots).isEmpty();
            for (SimulatedDevice device : devices) {
                assertThat(device.look()).isEqualTo(slots);
                assertThat(device.kagari().forks()).isEqualTo(newcomer.kagari().forks());
                assertThat(device.kagari().meta()).isEqualTo(newcomer.kagari().meta());
            }
            assertThat(newcomer.kagari().meta().counters().getOrDefault("plays", 0L))
                    .isBetween(
                            devices.stream()
                                    .mapToLong(device -> device.acknowledgedPlays)
                                    .sum(),
                            devices.stream().mapToLong(device -> device.plays).sum());
            int forks = newcomer.kagari().forks().size();
            for (SimulatedDevice device : devices) {
                device.die();
            }
            return forks;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    @Timeout(600)
    void devicesConvergeAndLoseNothing(int keep) throws IOException {
        var devices = new ArrayList<SimulatedDevice>();
        for (String year : List.of("2026", "2031", "2009", "2026")) {
            devices.add(new SimulatedDevice(Devices.on(Devices.SYNCED, keep), year + "-01-01T00:00:00Z"));
        }
        int promised = 0;
        int forks = 0;
        int first = FIRST_SEED + (keep - 1) * RUNS;
        for (int seed = first; seed < first + RUNS / 2; seed++) {
            var run = new Run(seed, devices);
            try {
                SeededIds.use(seed);
                forks += run.check();
            } catch (AssertionError | IOException | RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + e.getMessage() + run.stores() + run.story, e);
            } finally {
                SeededIds.restore();
            }
            promised += run.promises.count();
        }
        for (SimulatedDevice device : devices) {
            device.shutDown();
        }
        System.out.printf("%s runs: %s acknowledged saves, %s forks, none lost%n", RUNS / 2, promised, forks);
        assertThat(forks).as("the runs must be hard enough to fork").isGreaterThan(RUNS / 4);
    }
}
