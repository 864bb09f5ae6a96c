package dev.kagari.core.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.sync.Fork;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Link;
import dev.kagari.core.testing.Toy;
import dev.kagari.testkit.FaultyBackend;
import dev.kagari.testkit.ManualClock;
import dev.kagari.testkit.ManualExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A device whose network, disk and process fail as a seeded generator says, and a player who uses it. */
final class SimulatedDevice {
    /** What the devices of one run share. */
    interface World {
        Random random();

        Promises promises();

        /** Lets other things happen in the middle of a remote call. */
        void meanwhile();

        /** A write that timed out, and lands when it will. */
        void delay(Link.Call<?> write);

        boolean isCalm();

        /** For the report of a run that fails. */
        void tell(SimulatedDevice device, Object event);
    }

    private static final Toy COUNTER = new Toy("count plays; end");

    private final ManualExecutor background = new ManualExecutor();
    private final ManualClock clock;
    private final Players players;
    private final Link disk = new Link(null) {
        @Override
        public <T> T pass(boolean changes, Call<T> call) throws IOException {
            // Only a change counts toward the crash, since reads come from threads of their own.
            return call.on(survives(changes) ? store : afterlife);
        }
    };
    private final Link line = new Link(null) {
        @Override
        public <T> T pass(boolean changes, Call<T> call) throws IOException {
            return overNetwork(changes, call);
        }

        @Override
        public List<Key> list(Key prefix) throws IOException {
            // A listing can lag behind the writes.
            boolean lags = !isAtomic && !world.isCalm() && world.random().nextInt(6) == 0;
            return super.list(prefix).stream()
                    .filter(key -> !lags || key.hashCode() % 3 != 0)
                    .toList();
        }
    };
    private final Map<Slot, String> shown = new HashMap<>();
    private World world;
    private Kagari kagari;
    private StateGame game;
    // Takes whatever a dead process would still have done.
    private Backend afterlife;
    private int callsToCrash;
    private boolean isDead;
    private boolean isOffline;
    private boolean isSyncing;
    private boolean isBusy;
    private int unflushedPlays;
    int plays;
    int acknowledgedPlays;

    SimulatedDevice(Wiring wiring, String time) throws IOException {
        clock = new ManualClock(Instant.parse(time));
        players = Kagari.builder()
                .data(Path.of("unused"))
                .wiring(wiring)
                .use("disk", disk)
                .use("cloud", line)
                .clock(clock)
                .scheduler(clock)
                .executor(background)
                .onWarning(warning -> {})
                .onSync(move -> world.tell(
                        this,
                        move.direction() + " " + move.what() + " " + move.slot() + " "
                                + (move.info() == null ? "" : move.info().text())))
                .openForPlayers();
    }

    void join(World newWorld, Backend cloud, boolean isAtomic) throws IOException {
        world = newWorld;
        disk.store = new FaultyBackend();
        line.store = cloud;
        line.isAtomic = isAtomic;
        plays = acknowledgedPlays = 0;
        isOffline = false;
        launch();
    }

    void die() throws IOException {
        isDead = true;
        kagari.close();
        background.runAll();
    }

    void shutDown() throws IOException {
        players.close();
    }

    /** One step. While the device syncs, its player can still save, but not quit or sync again. */
    void act() throws IOException {
        if (isBusy || (isDead && isSyncing)) {
            return;
        }
        int choice = world.random().nextInt(isSyncing ? 12 : 20);
        isBusy = choice < 12;
        try {
            switch (choice) {
                case 0, 1, 2 -> play();
                case 3, 4, 5 -> save();
                case 6, 7 -> load();
                case 8 -> delete();
                case 9 -> look();
                case 10 -> pick();
                case 11 -> count();
                case 12 -> isOffline = !isOffline;
                case 13 -> callsToCrash = 1 + world.random().nextInt(8);
                default -> network(choice);
            }
        } catch (IOException e) {
            // The player is told, and nothing is promised.
        } finally {
            isBusy = false;
        }
        if (isDead && !isSyncing) {
            die();
            launch();
        }
    }

    void calmDown() {
        callsToCrash = 0;
        isOffline = false;
    }

    List<String> keys() throws IOException {
        return disk.store.list(new Key("game")).stream().map(Key::path).sorted().toList();
    }

    Kagari kagari() {
        return kagari;
    }

    Map<Slot, String> look() throws IOException {
        var slots = new LinkedHashMap<Slot, String>();
        boolean wasSyncing = isSyncing;
        // A new device waits for its first round here.
        isSyncing = true;
        try {
            for (SlotEntry entry : kagari.slots()) {
                slots.put(entry.slot(), ((SlotEntry.Saved) entry).info().text());
            }
        } finally {
            isSyncing = wasSyncing;
        }
        shown.clear();
        shown.putAll(slots);
        world.tell(this, "sees " + slots);
        return slots;
    }

    private void launch() throws IOException {
        world.tell(this, "launches");
        afterlife = new FaultyBackend();
        isDead = false;
        callsToCrash = unflushedPlays = 0;
        kagari = players.open("player");
        game = kagari.startState();
        isBusy = true;
        look();
        isBusy = false;
    }

    private void network(int choice) throws IOException {
        isSyncing = true;
        try {
            if (choice == 14) {
                isBusy = true;
                kagari.close();
                isDead = true;
            } else if (choice < 18) {
                kagari.sync();
            } else {
                clock.advance(Duration.ofSeconds(choice == 18 ? 1 : 300));
                background.runAll();
            }
        } finally {
            isSyncing = false;
        }
    }

    private String title() {
        return game.moment().map(Moment::title).orElse(null);
    }

    private void play() throws IOException {
        if (world.promises().mayGoOnFrom(title())) {
            String title = world.promises().moment(title());
            world.tell(this, "plays " + title + " after " + title());
            game.commit(Moment.EMPTY.titled(title));
            flush();
            if (!isDead) {
                world.promises().acknowledgeAutosave(title);
            }
        }
    }

    private void count() throws IOException {
        kagari.start(COUNTER).close();
        plays++;
        unflushedPlays++;
        flush();
    }

    private void flush() throws IOException {
        kagari.flush();
        acknowledgedPlays += isDead ? 0 : unflushedPlays;
        unflushedPlays = 0;
    }

    private void save() throws IOException {
        if (world.random().nextInt(4) > 0) {
            play();
        }
        Slot slot = Slot.manual(world.random().nextInt(2));
        if (title() != null && !isDead) {
            world.promises().giveUp(slot, shown.get(slot));
            world.promises().attempt(slot, title());
            world.tell(this, "saves " + title() + " in " + slot);
            game.save(slot);
            shown.put(slot, title());
            if (!isDead) {
                world.promises().acknowledge(slot, title());
            }
        }
    }

    private void load() throws IOException {
        List<Slot> slots = List.copyOf(look().keySet());
        int choice = world.random().nextInt(slots.size() + 1);
        if (choice == slots.size()) {
            game.close();
            game = kagari.startState();
        } else if (!isDead) {
            Slot slot = slots.get(choice);
            assertThat(((StateLoad.Loaded) game.load(slot)).moment().title()).isEqualTo(shown.get(slot));
        }
    }

    private void delete() throws IOException {
        Slot slot = Slot.manual(world.random().nextInt(2));
        if (world.random().nextBoolean()) {
            List<Slot> slots = List.copyOf(look().keySet());
            slot = slots.isEmpty() ? slot : slots.get(world.random().nextInt(slots.size()));
        }
        String title = shown.remove(slot);
        if (title != null) {
            world.promises().giveUp(slot, title);
        }
        world.tell(this, "deletes " + slot);
        kagari.delete(slot);
    }

    private void pick() throws IOException {
        for (Fork fork : kagari.forks().stream().limit(1).toList()) {
            SlotEntry.Saved choice = world.random().nextBoolean() ? fork.inSlot() : fork.setAside();
            world.tell(this, "picks " + choice.slot() + " for " + fork.inSlot().slot());
            kagari.pick(fork, choice);
        }
        look();
    }

    private synchronized boolean survives(boolean counts) {
        isDead |= counts && callsToCrash > 0 && --callsToCrash == 0;
        return !isDead;
    }

    private <T> T overNetwork(boolean changes, Link.Call<T> call) throws IOException {
        if (!isDead && !isOffline) {
            world.meanwhile();
        }
        int luck = world.isCalm() ? 99 : world.random().nextInt(50);
        if (!survives(true) || isOffline || luck == 0) {
            throw new StorageException(StorageException.Kind.UNREACHABLE, "There is no network.");
        } else if (changes && luck < 3) {
            world.delay(call);
            throw new StorageException(StorageException.Kind.UNREACHABLE, "The call timed out.");
        }
        T result = call.on(line.store);
        if (changes && luck < 6) {
            throw new IOException("The reply was lost.");
        }
        return result;
    }
}
