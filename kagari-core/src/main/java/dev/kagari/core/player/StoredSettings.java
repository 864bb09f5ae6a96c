package dev.kagari.core.player;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Settings;
import dev.kagari.api.Value;
import dev.kagari.core.format.SmallValues;
import dev.kagari.core.save.Ids;
import dev.kagari.core.save.MergeableMeta;
import dev.kagari.core.storage.BackgroundWriter;
import java.io.IOException;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The settings in one meta store. Kagari keeps notes of its own among them, under another prefix. */
public record StoredSettings(MetaStore store, String prefix, Clock clock) implements Settings {
    public static final String OF_GAME = "game:";
    public static final String TAKEN_OVER = "taken:";

    @Override
    public Map<String, Value> all() {
        var all = new TreeMap<String, Value>();
        store.settings().forEach((name, setting) -> {
            if (name.startsWith(prefix) && setting.value() != null) {
                all.put(name.substring(prefix.length()), setting.value());
            }
        });
        return Collections.unmodifiableMap(all);
    }

    @Override
    public Value get(String name, Value otherwise) {
        MergeableMeta.Setting setting = store.settings().get(prefix + name);
        return setting == null ? otherwise : requireNonNullElse(setting.value(), otherwise);
    }

    @Override
    public void set(String name, Value value) {
        SmallValues.require("The setting", Map.of(name, value));
        change(name, value);
    }

    @Override
    public void remove(String name) {
        change(name, null);
    }

    @Override
    public void flush() throws IOException {
        BackgroundWriter.flushAllOrThrow(List.of(store.writer()));
    }

    private void change(String name, @Nullable Value value) {
        store.requireOpen();
        store.changeSetting(prefix + name, value, clock.millis() * 1000 + Math.floorMod(Ids.next(), 1000));
    }
}
