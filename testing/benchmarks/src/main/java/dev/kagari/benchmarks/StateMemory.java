package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.wiring.Wiring;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The heap that a thousand moments of the realm hold, the current one included. */
final class StateMemory {
    private static final int MOMENTS = 1000;

    /** One history is too small to stand out from the heap's noise. */
    private static final int GAMES = 20;

    private StateMemory() {}

    static long ofDiffHistory() throws IOException {
        Wiring unbounded = Wiring.from("desktop").history(Wiring.Undo.unbounded("diff"));
        try (TemporaryKagari scratch =
                TemporaryKagari.open(Kagari.builder().wiring(unbounded).autoSlots(0))) {
            // Once for nothing, so that what loading the classes takes is not counted.
            var games = new ArrayList<>(List.of(play(scratch.kagari())));
            long before = LongGameBenchmark.heapInUse();
            for (int i = 0; i < GAMES; i++) {
                games.add(play(scratch.kagari()));
            }
            return (heapInUseWith(games) - before) / GAMES;
        }
    }

    /** The copies share their texts and numbers, which never change. */
    static long ofDeepCopies() {
        long before = LongGameBenchmark.heapInUse();
        var realm = new SampleState.Plain(SampleState.VARIABLES);
        List<Object> copies =
                Stream.generate(() -> copy(realm.step())).limit(MOMENTS).toList();
        return heapInUseWith(copies) - before;
    }

    private static long heapInUseWith(Object held) {
        try {
            return LongGameBenchmark.heapInUse();
        } finally {
            Reference.reachabilityFence(held);
        }
    }

    private static StateGame play(Kagari kagari) {
        StateGame game = kagari.startState();
        var realm = new SampleState.Moments(SampleState.VARIABLES);
        while (game.undoable() < MOMENTS - 1) {
            game.commit(realm.step());
        }
        return game;
    }

    private static Object copy(Object plain) {
        if (plain instanceof Map<?, ?> object) {
            var copy = new HashMap<Object, Object>(object);
            copy.replaceAll((name, field) -> copy(field));
            return copy;
        }
        return plain instanceof List<?> numbers ? new ArrayList<>(numbers) : plain;
    }
}
