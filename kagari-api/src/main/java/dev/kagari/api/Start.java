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
 * @param storyId see {@link #inStory}; or null
 */
public record Start(
        long seed,
        @Nullable String entry,
        List<Value> arguments,
        Map<String, Value> variables,
        Map<String, HostFunction> functions,
        Map<String, ExitHandler> exitHandlers,
        @Nullable String exitHandler,
        Migrations migrations,
        @Nullable String storyId) {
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
        return new Start(seed, null, List.of(), Map.of(), Map.of(), Map.of(), null, Migrations.NONE, null);
    }

    public Start at(@Nullable String entry, Value... arguments) {
        return new Start(
                seed, entry, List.of(arguments), variables, functions, exitHandlers, exitHandler, migrations, storyId);
    }

    /**
     * Gives the story an ID that stays the same through all its versions. A save that has an ID loads only in a story
     * with that ID. Where the save or the game has none, a load tells stories apart by their words and names.
     */
    public Start inStory(String id) {
        if (id.isBlank()) {
            throw new IllegalArgumentException("A story's ID cannot be blank. Use a name such as \"episode-1\".");
        }
        return new Start(seed, entry, arguments, variables, functions, exitHandlers, exitHandler, migrations, id);
    }

    public Start withMigrations(Migrations declared) {
        return new Start(seed, entry, arguments, variables, functions, exitHandlers, exitHandler, declared, storyId);
    }

    public Start withVariable(String name, Value value) {
        return new Start(
                seed,
                entry,
                arguments,
                with(variables, name, value),
                functions,
                exitHandlers,
                exitHandler,
                migrations,
                storyId);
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
                migrations,
                storyId);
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
                migrations,
                storyId);
    }

    /** Chooses a named handler. A load finds it again by its name, on any version of the story. */
    public Start onExit(String name) {
        if (!exitHandlers.containsKey(name)) {
            throw new IllegalArgumentException(
                    "No exit handler is named \"" + name + "\". Give it with withExitHandler first.");
        }
        return new Start(seed, entry, arguments, variables, functions, exitHandlers, name, migrations, storyId);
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
