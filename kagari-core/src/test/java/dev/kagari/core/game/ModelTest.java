package dev.kagari.core.game;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Key;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Stores;
import dev.kagari.testkit.FaultyBackend;
import dev.kagari.testkit.FaultyBackend.Fault;
import dev.kagari.testkit.ManualClock;
import dev.kagari.testkit.ManualExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random play, faults and crashes over random wirings. Each moment's title is a number, and the model knows which moment
 * it came from, which saves were acknowledged and which were deleted.
 */
class ModelTest {
    private static final int RUNS = Integer.getInteger("kagari.modelRuns", 150);
    private static final int STEPS = 80;
    private static final int EMPTY = -1;

    @Test
    void noAcknowledgedSaveIsEverLostAndNoDeletedOneReturns() throws IOException {
        var totals = new TreeMap<String, Integer>();
        for (int seed = 0; seed < RUNS; seed++) {
            var run = new Trial(seed);
            try {
                run.play();
            } catch (AssertionError | RuntimeException | IOException e) {
                throw new AssertionError("seed " + seed + "\n" + String.join("\n", run.log), e);
            }
            run.counts.forEach((event, count) -> totals.merge(event, count, Integer::sum));
        }
        assertThat(totals)
                .as("the runs reach each kind of event")
                .hasSize(7)
                .allSatisfy((event, count) -> assertThat(count).isGreaterThan(RUNS / 5));
    }

    private static final class Trial {
        final List<String> log = new ArrayList<>();
        final Map<String, Integer> counts = new TreeMap<>();
        private final Random random;
        private final Map<String, FaultyBackend> disks = new TreeMap<>();
        private final Set<String> used = new TreeSet<>(Set.of("d0"));
        private final Wiring wiring;
        private boolean autosavesLast;

        private final List<Integer> parents = new ArrayList<>();
        private final Map<Slot, Set<Integer>> manual = new HashMap<>();
        private final Set<Integer> acknowledged = new HashSet<>();
        private final Set<Integer> deleted = new HashSet<>();
        private final Set<Key> damaged = new HashSet<>();
        private int lines;

        private final List<AtomicReference<Backend>> cables = new ArrayList<>();
        private ManualClock clock;
        private ManualExecutor background;
        private Kagari kagari;
        private StateGame game;
        private int current = EMPTY;
        private boolean changed;

        Trial(int seed) {
            random = new Random(new SplittableRandom(seed).nextLong());
            Stream.of("d0", "d1", "d2").forEach(name -> disks.put(name, new FaultyBackend()));
            Wiring.Undo undo = Wiring.Undo.windowed(random.nextBoolean() ? "diff" : "snapshot", 5);
            wiring = Wiring.from("novel")
                    .autosave(pipe(3, true))
                    .manualSlots(store("d0"), 2)
                    .history(random.nextInt(3) == 0 ? undo.persistedHistory(store("d2")) : undo)
                    .codecs(
                            random.nextBoolean()
                                    ? List.of()
                                    : List.of(
                                            Part.of("gzip"),
                                            Part.<Codec>of("hmac").with("key", "k")));
        }

        private Store store(String name) {
            used.add(name);
            return Store.of(name, name.equals("tab") ? "session" : "memory");
        }

        private Pipe pipe(int depth, boolean live) {
            return switch (depth == 0 ? 0 : random.nextInt(12)) {
                case 0, 1 -> {
                    String name = List.of("d0", "d1", "d2", "tab").get(random.nextInt(4));
                    autosavesLast |= live && disks.containsKey(name);
                    yield Pipe.rollingSnapshots(store(name), 1 + random.nextInt(3));
                }
                case 2, 3 -> Pipe.debounced(Duration.ofMillis(100), pipe(depth - 1, live));
                case 4 -> Pipe.truncateHistory(random.nextInt(3), pipe(depth - 1, live));
                case 5 -> depth == 3 ? Pipe.immediate(pipe(2, live)) : Pipe.manual(pipe(depth - 1, false));
                default -> Pipe.tee(pipe(depth - 1, live), pipe(depth - 1, live));
            };
        }

        void play() throws IOException {
            launch();
            for (int step = 0; step < STEPS; step++) {
                int kind = random.nextInt(24);
                try {
                    act(kind);
                } catch (IOException e) {
                    note("failed", e.getMessage());
                }
            }
            crash();
            verify();
            kagari.close();
        }

        private void act(int kind) throws IOException {
            switch (kind) {
                case 0, 1 -> save();
                case 2, 3 -> load();
                case 4 -> delete();
                case 5, 6 -> flush();
                case 7, 8 -> fault();
                case 9 -> disks.values().forEach(disk -> disk.inject(Fault.NONE));
                case 10 -> crash();
                case 11 -> verify();
                case 12 -> clock.advance(Duration.ofMillis(random.nextInt(1500)));
                case 13, 14, 15 -> background.runOne();
                case 16 -> background.runAll();
                case 17 -> damageOneOfTwins();
                default -> commit();
            }
        }

        private void launch() throws IOException {
            // Each launch's clock is wrong in its own way.
            clock = new ManualClock(Instant.parse("2026-01-01T00:00:00Z").plusSeconds(random.nextInt(1_000_000)));
            background = new ManualExecutor();
            Kagari.Builder builder = Kagari.builder().data(Path.of("unused")).wiring(wiring);
            builder.clock(clock).scheduler(clock).executor(background).onWarning(warning -> {});
            for (String name : used) {
                var cable = new AtomicReference<Backend>(disks.getOrDefault(name, new FaultyBackend()));
                cables.add(cable);
                builder.use(name, through(cable, disks.containsKey(name)));
            }
            if (log.isEmpty()) {
                log.addAll(Tooling.of(builder).check().tree());
            }
            kagari = builder.open();
            game = kagari.startState();
            current = EMPTY;
            changed = false;
        }

        /** What the dead process still does goes nowhere. */
        private void crash() throws IOException {
            note("crash", "");
            cables.forEach(cable -> cable.set(new FaultyBackend()));
            cables.clear();
            kagari.close();
            launch();
        }

        private void commit() {
            // Past ten lines of play that have been left, the least of them is dropped by design.
            if (!changed && ++lines > 10) {
                return;
            }
            parents.add(current);
            current = parents.size() - 1;
            changed = true;
            log.add("commit " + current);
            game.commit(game.moment().orElse(Moment.EMPTY).titled("" + current).with("n", Value.of(current)));
        }

        private void save() throws IOException {
            if (current != EMPTY) {
                Slot slot = Slot.manual(random.nextInt(2));
                log.add("save " + slot);
                allowed(slot).add(current);
                game.save(slot);
                allowed(slot).retainAll(Set.of(current));
                note("saved", slot);
            }
        }

        private void load() throws IOException {
            Slot slot = anySlot();
            if (game.load(slot) instanceof StateLoad.Loaded) {
                current = Integer.parseInt(game.moment().orElseThrow().title());
                changed = false;
                note("loaded", slot + " " + current);
                assertThat(game.moment().orElseThrow().get("n").asInt()).isEqualTo(current);
                if (slot.kind() == Slot.Kind.MANUAL) {
                    assertThat(allowed(slot)).contains(current);
                }
            }
        }

        private void delete() throws IOException {
            Slot slot = anySlot();
            if (slot.kind() == Slot.Kind.MANUAL) {
                allowed(slot).add(EMPTY);
                kagari.delete(slot);
                allowed(slot).retainAll(Set.of(EMPTY));
                return;
            }
            // The player deletes what a page shows, so the faults hold still between the page and the click.
            disks.values().forEach(disk -> disk.inject(random.nextInt(3) == 0 ? anyFault() : Fault.NONE));
            Integer shown = listed().get(slot);
            if (shown != null) {
                log.add("delete " + slot + " " + shown);
                acknowledged.removeIf(save -> descends(shown, save));
                kagari.delete(slot);
                if (slot.kind() == Slot.Kind.AUTO) {
                    deleted.add(shown);
                    note("deleted", shown);
                }
            }
        }

        private void flush() throws IOException {
            kagari.flush();
            if (changed && autosavesLast && !deleted.contains(current) && !log.contains("delete auto-0 " + current)) {
                acknowledged.add(current);
                note("flushed", current);
                disks.values().forEach(disk -> disk.inject(Fault.NONE));
                assertThat(listed()).containsEntry(Slot.auto(0), current);
            }
        }

        private void fault() {
            String name = "d" + random.nextInt(3);
            Fault fault = anyFault();
            var calls = new AtomicInteger(random.nextInt(6));
            log.add(name + " " + fault + " after " + calls);
            disks.get(name).inject(() -> calls.getAndDecrement() > 0 ? Fault.NONE : fault);
        }

        private Fault anyFault() {
            return List.of(Fault.FULL, Fault.UNREACHABLE, Fault.LOST_REPLIES).get(random.nextInt(3));
        }

        private void damageOneOfTwins() throws IOException {
            for (Key key : Stores.keys(disks.get("d1"), ".auto.")) {
                String id = key.name().substring(key.name().indexOf('.'));
                if (!Stores.keys(disks.get("d2"), id).isEmpty() && damaged.add(key)) {
                    note("damaged", key);
                    disks.get("d1").damage(key);
                    return;
                }
            }
        }

        private void verify() throws IOException {
            disks.values().forEach(disk -> disk.inject(Fault.NONE));
            Map<Slot, Integer> listed = listed();
            log.add("verify " + listed);
            manual.forEach((slot, allowed) -> assertThat(allowed).contains(listed.getOrDefault(slot, EMPTY)));
            List<Integer> automatic = listed.entrySet().stream()
                    .filter(entry -> entry.getKey().kind() != Slot.Kind.MANUAL)
                    .map(Map.Entry::getValue)
                    .toList();
            for (int save : acknowledged) {
                assertThat(automatic).as("what continues " + save).anyMatch(other -> descends(other, save));
            }
            List<Integer> recent = listed.entrySet().stream()
                    .filter(entry -> entry.getKey().kind() == Slot.Kind.AUTO)
                    .map(Map.Entry::getValue)
                    .toList();
            assertThat(recent).noneMatch(deleted::contains);
            for (int i = 0; i < recent.size(); i++) {
                int newer = recent.get(i);
                assertThat(recent.subList(i + 1, recent.size())).noneMatch(older -> descends(older, newer));
            }
        }

        private Map<Slot, Integer> listed() throws IOException {
            var listed = new LinkedHashMap<Slot, Integer>();
            for (SlotEntry entry : kagari.slots()) {
                if (entry instanceof SlotEntry.Saved saved) {
                    listed.put(saved.slot(), Integer.valueOf(saved.info().text()));
                }
            }
            return listed;
        }

        private boolean descends(int save, int ancestor) {
            return save == ancestor || (save > ancestor && descends(parents.get(save), ancestor));
        }

        private Slot anySlot() {
            return List.of(Slot.manual(0), Slot.manual(1), Slot.auto(0), Slot.auto(0), Slot.auto(1), Slot.earlier(0))
                    .get(random.nextInt(6));
        }

        private Set<Integer> allowed(Slot slot) {
            return manual.computeIfAbsent(slot, same -> new HashSet<>(Set.of(EMPTY)));
        }

        private void note(String event, Object detail) {
            counts.merge(event, 1, Integer::sum);
            log.add(event + " " + detail);
        }

        private static Backend through(AtomicReference<Backend> cable, boolean durable) {
            return (Backend) java.lang.reflect.Proxy.newProxyInstance(
                    Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, (proxy, method, arguments) -> {
                        try {
                            return method.getName().equals("isDurable")
                                    ? durable
                                    : method.invoke(cable.get(), arguments);
                        } catch (java.lang.reflect.InvocationTargetException e) {
                            throw e.getCause();
                        }
                    });
        }
    }
}
