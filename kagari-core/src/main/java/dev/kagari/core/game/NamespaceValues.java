package dev.kagari.core.game;

import dev.kagari.api.Value;
import dev.kagari.api.state.Namespace;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** A namespace's values as they are now. */
final class NamespaceValues implements Namespace {
    private final Value.Fields defaults;
    private Value.Fields values;

    NamespaceValues(Value.Fields defaults) {
        this.defaults = defaults;
        values = defaults;
    }

    @Override
    public Value get(String name) {
        return values.get(name);
    }

    @Override
    public Value.Fields values() {
        return values;
    }

    @Override
    public void set(String name, Value value) {
        values = values.with(name, value);
    }

    @Override
    public void remove(String name) {
        Value byDefault = defaults.values().get(name);
        values = byDefault == null ? values.without(name) : values.with(name, byDefault);
    }

    @Override
    public void reset() {
        values = defaults;
    }

    void take(@Nullable Value saved) {
        if (saved == null) {
            reset();
        } else if (saved.asFields()
                .values()
                .keySet()
                .containsAll(defaults.values().keySet())) {
            values = saved.asFields();
        } else {
            var merged = new LinkedHashMap<>(saved.asFields().values());
            defaults.values().forEach(merged::putIfAbsent);
            values = Value.fields(merged);
        }
    }

    /** What puts the values back as they are now. */
    Runnable bookmark() {
        Value.Fields now = values;
        return () -> values = now;
    }
}
