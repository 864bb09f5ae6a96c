package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import java.util.Map;
import java.util.TreeSet;

/**
 * A ready-made wiring. This is the only place where core names a provider.
 *
 * @param autosaves how many autosaves rotate
 */
record Preset(String backend, int autosaves, int manualSlots) {
    static final String DEFAULT = "novel";

    private static final Map<String, Preset> ALL = Map.of(DEFAULT, new Preset("filesystem", 3, 8));

    static Preset named(String name) {
        Preset preset = ALL.get(name);
        if (preset == null) {
            throw new WiringException(
                    "No preset is named \"%s\". Use one of %s.".formatted(name, new TreeSet<>(ALL.keySet())));
        }
        return preset;
    }
}
