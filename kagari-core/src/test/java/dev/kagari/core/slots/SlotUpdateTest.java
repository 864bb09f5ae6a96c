package dev.kagari.core.slots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.core.save.Content;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The procedure, cut off before each of its writes and deletes in turn. */
class SlotUpdateTest {
    private int stepsLeft;

    private final class Replica implements SlotReplica {
        final Map<SaveKey, StoredSave> held = new LinkedHashMap<>();

        @Override
        public BackendHandle backend() {
            return null;
        }

        @Override
        public List<StoredSave> saves() {
            return List.copyOf(held.values());
        }

        @Override
        public boolean holds(StoredSave save) {
            return held.containsKey(save.key());
        }

        @Override
        public boolean write(StoredSave save, byte[] bytes) throws IOException {
            step();
            held.put(save.key(), save);
            return true;
        }

        @Override
        public void removeObsolete(Resolution own) throws IOException {
            for (StoredSave save : own.obsolete()) {
                step();
                held.remove(save.key());
            }
        }
    }

    private void step() throws IOException {
        if (stepsLeft-- <= 0) {
            throw new IOException("The power is cut.");
        }
    }

    @Test
    void noStoreEverLacksALineOfPlayThatItHadAndTheNextUpdateFinishes() throws IOException {
        int cuts = 0;
        for (int seed = 0; seed < 200; seed++) {
            for (int steps = 0; isCutOff(seed, steps); steps++) {
                cuts++;
            }
        }
        assertThat(cuts).isGreaterThan(1000);
    }

    private boolean isCutOff(int seed, int steps) throws IOException {
        var random = new Random(seed);
        var saves = new Saves(seed);
        Content.Valid start = saves.begin("start");
        List<Replica> stores = List.of(new Replica(), new Replica());
        for (Replica store : stores) {
            Content.Valid state = start;
            StoredSave[] known = {};
            for (int number = 1, count = 1 + random.nextInt(4); number <= count; number++) {
                state = saves.after(random.nextInt(4) == 0 ? start : state, "state");
                known = new StoredSave[] {saves.auto(number, state, known)};
                store.held.put(known[0].key(), known[0]);
            }
        }
        List<List<StoredSave>> before = stores.stream().map(Replica::saves).toList();
        var update = new SlotUpdate(new SlotRule(1 + random.nextInt(3)), Saves.FOLDER, (to, save, held) -> {});

        stepsLeft = steps;
        Throwable cut = catchThrowable(() -> update.merge(() -> List.copyOf(stores), List.of()));

        for (int i = 0; i < stores.size(); i++) {
            assertHolds(stores.get(i), before.get(i), seed);
        }
        stepsLeft = Integer.MAX_VALUE;
        update.merge(() -> List.copyOf(stores), List.of());
        assertThat(stores.get(0).held.keySet())
                .as("seed %s", seed)
                .isEqualTo(stores.get(1).held.keySet());
        assertHolds(stores.get(0), Lists.concat(before.get(0), before.get(1)), seed);
        return cut instanceof IOException;
    }

    private static void assertHolds(Replica store, List<StoredSave> saves, int seed) {
        assertThat(saves)
                .as("seed %s", seed)
                .allMatch(save ->
                        store.saves().stream().anyMatch(own -> own.content().continues(save.content())));
    }
}
