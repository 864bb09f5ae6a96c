package dev.kagari.core.slots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.sync.Fork;
import dev.kagari.core.testing.Folders;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Two devices' folders go through retries, new games, saves over other games, a sync tool with its conflicted copies,
 * restored files and changes of wiring. No progress may go unless the player gave it up or was told.
 */
class OrdinaryLifeSimulationTest extends Folders {
    private static final int RUNS = Integer.getInteger("kagari.lifeRuns", 12);
    private static final int STEPS = 45;
    private static final int NEAR_COPY = 3;

    private final Map<String, String> parents = new HashMap<>();
    private final Set<String> givenUp = new HashSet<>();
    private int copies;

    static IntStream seeds() {
        // These two end with more earlier saves than there is room for.
        return IntStream.concat(IntStream.range(0, RUNS), IntStream.of(124, 143))
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noProgressGoesUnawares(int seed) throws IOException {
        var random = new Random(seed);
        for (int step = 0; step < STEPS; step++) {
            String device = random.nextBoolean() ? "desk" : "laptop";
            switch (random.nextInt(10)) {
                case 0 -> syncFolders();
                case 1 -> mirror(device, "backup");
                case 2 -> merge("backup", device, name -> name + " (restored " + copies++ + ")");
                default -> launch(on(device), (kagari, game) -> act(random, kagari, game));
            }
        }
        syncFolders();

        List<String> held = slots(on("desk", "backends: {default: {type: filesystem, path: moved}}")).stream()
                .map(slot -> slot.substring(slot.indexOf(' ') + 1))
                .toList();
        var accounted = new HashSet<String>();
        Stream.of(held, givenUp, dropped())
                .flatMap(Collection::stream)
                .forEach(title -> accounted.addAll(lineOf(title)));
        assertThat(parents).hasSizeGreaterThan(20);
        for (String title : parents.keySet()) {
            List<String> line = lineOf(title);
            assertThat(line.subList(0, Math.min(line.size(), NEAR_COPY + 1)))
                    .as("%s or a near copy, in %s", title, held)
                    .anyMatch(accounted::contains);
        }
    }

    private void act(Random random, Kagari kagari, StateGame game) throws IOException {
        List<SlotEntry> slots = kagari.slots();
        int choice = random.nextInt(12);
        if (choice > 1 && !slots.isEmpty()) {
            var entry = (SlotEntry.Saved) slots.get(random.nextInt(slots.size()));
            if (choice == 2) {
                givenUp.add(entry.info().text());
                kagari.delete(entry.slot());
                return;
            }
            assertThat(((StateLoad.Loaded) game.load(entry.slot())).moment().title())
                    .isEqualTo(entry.info().text());
        }
        for (int commits = 1 + random.nextInt(7); commits > 0; commits--) {
            String title = "m" + parents.size();
            parents.put(title, game.moment().map(Moment::title).orElse(null));
            game.commit(Moment.EMPTY.titled(title));
        }
        if (random.nextBoolean()) {
            game.save(Slot.manual(random.nextInt(2)));
        }
        for (Fork fork : kagari.forks().stream().limit(random.nextInt(2)).toList()) {
            kagari.pick(fork, random.nextBoolean() ? fork.inSlot() : fork.setAside());
        }
    }

    private void syncFolders() throws IOException {
        merge("laptop", "desk", name -> name.replaceFirst("\\.(save|meta)$", " (conflicted copy " + copies++ + ").$1"));
        mirror("desk", "laptop");
    }

    private List<String> dropped() {
        return warnings.stream()
                .filter(warning -> warning.kind() == Warning.Kind.SAVE_DROPPED)
                .map(warning -> warning.message().replaceFirst(".*“(.*)”.*", "$1"))
                .toList();
    }

    /** The moment, and then those that led to it. */
    private List<String> lineOf(String title) {
        return Stream.iterate(title, Objects::nonNull, parents::get).toList();
    }
}
