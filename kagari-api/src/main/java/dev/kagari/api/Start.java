package dev.kagari.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * How a game begins. All but the code of functions and handlers and the migrations is recorded in its saves.
 *
 * @param entry the scene or knot to start at, or null for the story's own beginning
 * @param variables global variables to set before the first step
 * @param exitHandlers the handlers that this game or a save may name; the anonymous one has the empty name
 * @param exitHandler the name of the one to run when the story ends, or null
 * @param functions the host's functions that the story may call, by name
 * @param migrations what helps the saves of older versions to load
 */
public record Start(
        long seed,
        @Nullable String entry,
        List<Value> arguments,
        Map<String, Value> variables,
        Map<String, HostFunction> functions,
        Map<String, ExitHandler> exitHandlers,
        @Nullable String exitHandler,
        Migrations migrations) {
    public Start {
        arguments = List.copyOf(arguments);
        variables = Map.copyOf(variables);
        functions = Map.copyOf(functions);
        exitHandlers = Map.copyOf(exitHandlers);
    }

    public static Start random() {
        return seeded(ThreadLocalRandom.current().nextLong());
    }

    public static Start seeded(long seed) {
        return new Start(seed, null, List.of(), Map.of(), Map.of(), Map.of(), null, Migrations.NONE);
    }

    public Start at(@Nullable String entry, Value... arguments) {
        return new Start(seed, entry, List.of(arguments), variables, functions, exitHandlers, exitHandler, migrations);
    }

    public Start withMigrations(Migrations declared) {
        return new Start(seed, entry, arguments, variables, functions, exitHandlers, exitHandler, declared);
    }

    public Start withVariable(String name, Value value) {
        return new Start(
                seed, entry, arguments, with(variables, name, value), functions, exitHandlers, exitHandler, migrations);
    }

    public Start withFunction(String name, HostFunction function) {
        return new Start(
                seed,
                entry,
                arguments,
                variables,
                with(functions, name, function),
                exitHandlers,
                exitHandler,
                migrations);
    }

    /** Makes a handler known by a name, for {@link #onExit(String)} and for the saves that name it. */
    public Start withExitHandler(String name, ExitHandler handler) {
        return new Start(
                seed,
                entry,
                arguments,
                variables,
                functions,
                with(exitHandlers, name, handler),
                exitHandler,
                migrations);
    }

    /** Chooses a named handler. A load finds it again by its name, on any version of the story. */
    public Start onExit(String name) {
        if (!exitHandlers.containsKey(name)) {
            throw new IllegalArgumentException(
                    "No exit handler is named \"" + name + "\". Give it with withExitHandler first.");
        }
        return new Start(seed, entry, arguments, variables, functions, exitHandlers, name, migrations);
    }

    /**
     * Chooses an anonymous handler. A save cannot hold code, so a load takes the loading game's anonymous handler for
     * it, and only on the very same story.
     */
    public Start onExit(ExitHandler handler) {
        return withExitHandler("", handler).onExit("");
    }

    private static <V> Map<String, V> with(Map<String, V> map, String name, V value) {
        var copy = new HashMap<>(map);
        copy.put(name, value);
        return copy;
    }
}
