package dev.kagari.core.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Stores;
import dev.kagari.testkit.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryPropertyTest extends Stores {
    /** The plainest history there is. A moment is kept as text, so that the order of its fields counts too. */
    private record Copies(List<String> all, int index) {
        Copies commit(Moment moment, int window) {
            var longer = new ArrayList<>(all.subList(0, index + 1));
            longer.add(moment.toString());
            return new Copies(longer, index + 1).keeping(window);
        }

        Copies keeping(int most) {
            int first = Math.max(0, index - most);
            return new Copies(all.subList(first, (int) Math.min(all.size(), index + 1L + most)), index - first);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "diff, 1000, false",
        "diff, 4, false",
        "snapshot, 1000, false",
        "snapshot, 4, false",
        "diff, 1000, true",
        "diff, 4, true",
        "snapshot, 7, true",
        "diff, 0, true"
    })
    void strategyAgreesWithAListOfCopies(String strategy, int window, boolean persisted) throws IOException {
        Wiring.Undo undo = Wiring.Undo.windowed(strategy, window);
        Wiring wiring = NOVEL.history(persisted ? undo.persistedHistory(A) : undo)
                .autosave(Pipe.manual(Pipe.singleSlot(B)))
                .manualSlots(B, 3, persisted ? List.of(Part.of("stripHistory")) : List.of());
        var saved = new HashMap<Slot, Copies>();
        for (int seed = 0; seed < Integer.getInteger("kagari.seeds", 25); seed++) {
            var random = new Random(seed);
            var samples = new Samples(seed);
            try (Kagari kagari = launch(wiring)) {
                StateGame game = kagari.startState();
                var model = new Copies(List.of(), -1);
                for (int step = 0; step < 200; step++) {
                    Slot slot = Slot.manual(random.nextInt(3));
                    int action = model.all.isEmpty() ? 0 : random.nextInt(20);
                    if (action < 9) {
                        Moment next = samples.next(game.moment().orElse(Moment.EMPTY));
                        game.commit(next);
                        model = model.commit(next, window);
                    } else if (action < 13 && model.index > 0) {
                        game.undo();
                        model = new Copies(model.all, model.index - 1);
                    } else if (action < 16 && model.index + 1 < model.all.size()) {
                        game.redo();
                        model = new Copies(model.all, model.index + 1);
                    } else if (action == 16) {
                        game.save(slot);
                        saved.put(slot, model);
                    } else if (action == 17 && saved.containsKey(slot)) {
                        assertThat(((StateLoad.Loaded) game.load(slot)).notes())
                                .as("seed " + seed)
                                .isEmpty();
                        model = saved.get(slot);
                    } else {
                        background.runAll();
                    }
                    assertThat(List.of(game.moment().orElseThrow().toString(), game.undoable(), game.redoable()))
                            .as("seed %s, step %s", seed, step)
                            .isEqualTo(List.of(
                                    model.all.get(model.index), model.index, model.all.size() - 1 - model.index));
                }
            }
        }
    }
}
