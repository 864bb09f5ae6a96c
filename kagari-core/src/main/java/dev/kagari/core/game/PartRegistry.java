package dev.kagari.core.game;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Stateful;
import dev.kagari.api.state.Variables;
import dev.kagari.core.storage.Log;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registered parts of a game, and the way between them and a moment. Not thread-safe. */
final class PartRegistry {
    /** In the order in which they load. */
    enum Kind {
        ELEMENT,
        SERVICE,
        STAGE,
        STACK
    }

    /** A part under its name in a moment. */
    record Part(String key, Kind kind, Stateful state, Value authored) {}

    private final Map<String, NamespaceValues> namespaces = new LinkedHashMap<>();
    private final Map<Kind, Map<String, Part>> pieces = new EnumMap<>(Kind.class);
    private final Map<String, Part> dirty = new LinkedHashMap<>();

    PartRegistry() {
        Arrays.stream(Kind.values()).forEach(kind -> pieces.put(kind, new LinkedHashMap<>()));
    }

    NamespaceValues addNamespace(String key, Map<String, Value> defaults, Moment now) {
        requireNew(key, namespaces);
        var namespace = new NamespaceValues(Value.fields(defaults));
        namespace.take(now.variables().get(key));
        namespaces.put(key, namespace);
        return namespace;
    }

    Part add(String key, Kind kind, Stateful state, Moment now) {
        requireNew(key, ofKind(kind));
        var piece = new Part(key, kind, state, state.save());
        Value saved = now.parts().get(key);
        if (saved != null) {
            state.restore(saved);
        }
        ofKind(kind).put(key, piece);
        return piece;
    }

    @Nullable
    NamespaceValues namespace(String key) {
        return namespaces.get(key);
    }

    boolean has(String key) {
        return pieces.values().stream().anyMatch(ofKind -> ofKind.containsKey(key));
    }

    void markDirty(Part element) {
        dirty.put(element.key(), element);
    }

    void committed() {
        dirty.clear();
    }

    /** The game as it is now. What no registered part answers for is kept from the moment before. */
    Moment capture(Moment before) {
        Moment now = before;
        for (var namespace : namespaces.entrySet()) {
            now = now.with(namespace.getKey(), namespace.getValue().values());
        }
        Variables parts = now.parts();
        for (Part element : dirty.values()) {
            Value state = element.state().save();
            parts = state.equals(element.authored()) ? parts.without(element.key()) : parts.with(element.key(), state);
        }
        for (Kind kind : List.of(Kind.SERVICE, Kind.STAGE, Kind.STACK)) {
            for (Part piece : ofKind(kind).values()) {
                parts = parts.with(piece.key(), piece.state().save());
            }
        }
        return now.withParts(parts);
    }

    /** Marks and returns the elements that are not as the moment has them, and not marked. */
    List<Part> findDrift(Moment now) {
        List<Part> drifted = ofKind(Kind.ELEMENT).values().stream()
                .filter(element -> !dirty.containsKey(element.key()))
                .filter(element ->
                        !element.state().save().equals(now.parts().getOrDefault(element.key(), element.authored())))
                .collect(toImmutableList());
        drifted.forEach(this::markDirty);
        return drifted;
    }

    /** Resets every part and applies the moment, or puts all back and throws {@link RejectedStateException}. */
    void apply(Moment moment) {
        List<Part> all = pieces.values().stream()
                .flatMap(ofKind -> ofKind.values().stream())
                .collect(toImmutableList());
        var marked = new LinkedHashMap<>(dirty);
        var undo = new ArrayList<Runnable>();
        try {
            namespaces.values().forEach(namespace -> undo.add(namespace.bookmark()));
            for (Part piece : all) {
                attempt(piece.key(), () -> {
                    Value was = piece.state().save();
                    undo.add(() -> piece.state().restore(was));
                });
            }
            all.forEach(piece -> attempt(piece.key(), () -> piece.state().restore(piece.authored())));
            namespaces.forEach((key, namespace) ->
                    attempt(key, () -> namespace.take(moment.variables().get(key))));
            for (Part piece : all) {
                Value saved = moment.parts().get(piece.key());
                if (saved != null) {
                    attempt(piece.key(), () -> piece.state().restore(saved));
                }
            }
            dirty.clear();
        } catch (RejectedStateException rejection) {
            // Namespaces again at the end, since a part's restore may write to them.
            Stream.concat(undo.stream(), undo.stream().limit(namespaces.size()))
                    .forEach(step -> putBack(step, rejection));
            dirty.clear();
            dirty.putAll(marked);
            throw rejection;
        }
    }

    /** Whatever it throws: other languages throw checked exceptions undeclared. */
    private static void attempt(String key, Runnable work) {
        try {
            work.run();
        } catch (Exception | Error e) {
            throw new RejectedStateException("its part \"" + key + "\"", e);
        }
    }

    private static void putBack(Runnable step, RejectedStateException rejection) {
        try {
            step.run();
        } catch (Exception | Error e) {
            rejection.addSuppressed(e);
            Log.warn("A part of the game refused the state that it had just given", e);
        }
    }

    private Map<String, Part> ofKind(Kind kind) {
        return requireNonNull(pieces.get(kind));
    }

    private static void requireNew(String key, Map<String, ?> registered) {
        if (registered.containsKey(key)) {
            throw new IllegalArgumentException("\"" + key + "\" is already registered. Give each part its own name.");
        }
    }
}
