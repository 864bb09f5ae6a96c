package dev.kagari.core.wiring;

import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Wiring;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The ready-made wirings. This is the only place where core names a provider. */
final class Presets {
    static final String DEFAULT = "novel";
    static final String FILES = "filesystem";

    /** The sections of a preset, none of which is missing, and the backend of its one store. */
    record Preset(String backend, Pipe autosave, Pipe target, Wiring.Manual manual, Wiring.Undo history) {}

    private static final Pipe ONE_SLOT = Pipe.singleSlot(Wiring.DEFAULT_STORE);
    private static final Wiring.Undo LONG_UNDO = Wiring.Undo.windowed("diff", 200);

    private static final Map<String, Preset> ALL = new TreeMap<>(Map.of(
            DEFAULT,
            on(FILES, Pipe::immediate, Pipe.rollingSnapshots(Wiring.DEFAULT_STORE, 3), LONG_UNDO),
            "desktop",
            on(FILES, debounced(500), ONE_SLOT, LONG_UNDO),
            "web-small",
            on("localStorage", Pipe::immediate, ONE_SLOT, Wiring.Undo.unbounded("snapshot")),
            "web-large",
            on("localStorage", debounced(200), ONE_SLOT, Wiring.Undo.windowed("diff", 100))));

    private Presets() {}

    static Preset named(String name, SourceLocation place) {
        Preset preset = ALL.get(name);
        if (preset == null) {
            throw place.error(String.format("no preset is named \"%s\". Use one of %s.", name, ALL.keySet()));
        }
        return preset;
    }

    private static UnaryOperator<Pipe> debounced(int millis) {
        return next -> Pipe.debounced(Duration.ofMillis(millis), next);
    }

    private static Preset on(String backend, UnaryOperator<Pipe> timing, Pipe target, Wiring.Undo history) {
        return new Preset(
                backend,
                timing.apply(Pipe.stripHistory(target)),
                target,
                new Wiring.Manual(Wiring.DEFAULT_STORE, 8, List.of()),
                history);
    }
}
