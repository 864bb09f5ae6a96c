package dev.kagari.core.game;

import dev.kagari.api.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Those who want to hear when a story's variables change. Not thread-safe. */
final class VariableObservers {
    private record Observer(String variable, Consumer<Value> listener) {}

    private final List<Observer> observers = new ArrayList<>();
    private final Map<String, Value> told = new HashMap<>();

    void add(String variable, Consumer<Value> listener, Map<String, Value> now) {
        Value value = now.get(variable);
        if (value == null) {
            throw new IllegalArgumentException("The story has no global variable named \"" + variable + "\".");
        }
        observers.add(new Observer(variable, listener));
        told.put(variable, value);
    }

    /** The calls that are due, to be made once the game is at rest. */
    List<Runnable> due(Supplier<Map<String, Value>> variables) {
        if (observers.isEmpty()) {
            return List.of();
        }
        Map<String, Value> now = variables.get();
        var calls = new ArrayList<Runnable>();
        for (Observer observer : observers) {
            Value value = now.get(observer.variable);
            if (value != null && !value.equals(told.get(observer.variable))) {
                calls.add(() -> observer.listener.accept(value));
            }
        }
        told.replaceAll(now::getOrDefault);
        return calls;
    }
}
