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

    /** The sections of a preset, none of which is missing. */
    record Preset(Pipe autosave, Pipe target, Wiring.Manual manual, Wiring.Undo history) {}

    private static final Map<String, Preset> ALL = new TreeMap<>(Map.of(
            DEFAULT,
            onFiles(Pipe::immediate, Pipe.rollingSnapshots(Wiring.DEFAULT_STORE, 3)),
            "desktop",
            onFiles(next -> Pipe.debounced(Duration.ofMillis(500), next), Pipe.singleSlot(Wiring.DEFAULT_STORE))));

    private Presets() {}

    static Preset named(String name, Place place) {
        Preset preset = ALL.get(name);
        if (preset == null) {
            throw place.error("no preset is named \"%s\". Use one of %s.".formatted(name, ALL.keySet()));
        }
        return preset;
    }

    private static Preset onFiles(UnaryOperator<Pipe> timing, Pipe target) {
        return new Preset(
                timing.apply(Pipe.stripHistory(target)),
                target,
                new Wiring.Manual(Wiring.DEFAULT_STORE, 8, List.of()),
                Wiring.Undo.windowed("diff", 200));
    }
}
