package dev.kagari.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * How a game begins. All but the functions is recorded in its saves.
 *
 * @param entry the scene or knot to start at, or null for the story's own beginning
 * @param variables global variables to set before the first step
 * @param functions the host's functions that the story may call, by name
 */
public record Start(
        long seed,
        @Nullable String entry,
        List<Value> arguments,
        Map<String, Value> variables,
        Map<String, HostFunction> functions) {
    public Start {
        arguments = List.copyOf(arguments);
        variables = Map.copyOf(variables);
        functions = Map.copyOf(functions);
    }

    public static Start random() {
        return seeded(ThreadLocalRandom.current().nextLong());
    }

    public static Start seeded(long seed) {
        return new Start(seed, null, List.of(), Map.of(), Map.of());
    }

    public Start at(String entry, Value... arguments) {
        return new Start(seed, entry, List.of(arguments), variables, functions);
    }

    public Start withVariable(String name, Value value) {
        return new Start(seed, entry, arguments, with(variables, name, value), functions);
    }

    public Start withFunction(String name, HostFunction function) {
        return new Start(seed, entry, arguments, variables, with(functions, name, function));
    }

    private static <V> Map<String, V> with(Map<String, V> map, String name, V value) {
        var copy = new HashMap<>(map);
        copy.put(name, value);
        return copy;
    }
}
