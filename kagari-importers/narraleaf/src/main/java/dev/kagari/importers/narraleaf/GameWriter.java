package dev.kagari.importers.narraleaf;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.json.Limits;
import dev.kagari.json.Losses;
import dev.kagari.json.UntrustedValues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns a moment back into a {@code game}, or a snapshot of one. */
final class GameWriter {
    private final Losses losses;
    private final boolean firstVersion;

    GameWriter(Losses losses, boolean firstVersion) {
        this.losses = losses;
        this.firstVersion = firstVersion;
    }

    static boolean canWrite(Moment moment) {
        Map<String, Value> outline =
                UntrustedValues.fields(UntrustedValues.field(moment.parts().get(PartNames.REST), PartNames.OUTLINE));
        return !outline.isEmpty()
                && PartNames.WHOLE.entrySet().stream()
                        .allMatch(whole -> !outline.containsKey(whole.getKey())
                                || moment.parts().containsKey(whole.getValue()));
    }

    /** The game, with null for its history if it had one. */
    Value.Fields write(Moment moment) throws Limits.Exceeded {
        Value rest = moment.parts().get(PartNames.REST);
        var game = new LinkedHashMap<>(UntrustedValues.fields(UntrustedValues.field(rest, PartNames.OUTLINE)));
        game.put(
                "store", store(moment.variables(), game.get("store"), UntrustedValues.field(rest, PartNames.WRAPPERS)));
        var elements = new LinkedHashMap<String, Value>();
        var services = new LinkedHashMap<String, Value>();
        for (Map.Entry<String, Value> part : moment.parts().entrySet()) {
            String name = part.getKey();
            if (name.startsWith(PartNames.ELEMENT)) {
                elements.put(name.substring(PartNames.ELEMENT.length()), plain(name, part.getValue()));
            } else if (name.startsWith(PartNames.SERVICE)) {
                services.put(name.substring(PartNames.SERVICE.length()), plain(name, part.getValue()));
            } else if (!name.equals(PartNames.REST) && !PartNames.WHOLE.containsValue(name)) {
                losses.add("A part that NarraLeaf has no place for is left out", UntrustedValues.quote(name));
            }
        }
        for (Map.Entry<String, String> whole : new TreeMap<>(PartNames.WHOLE).entrySet()) {
            Value part = moment.parts().get(whole.getValue());
            if (part != null) {
                game.put(whole.getKey(), plain(whole.getValue(), part));
            }
        }
        if (game.containsKey("elementStates") || !elements.isEmpty()) {
            game.put("elementStates", elementStates(elements, game.get("elementStates")));
        }
        if (game.containsKey("services") || !services.isEmpty()) {
            game.put("services", inOrder(services, game.get("services")));
        }
        if (!moment.title().isEmpty()) {
            losses.add("NarraLeaf has no titles, so a moment's is left out", UntrustedValues.quote(moment.title()));
        }
        return Value.fields(game);
    }

    private Value plain(String part, Value value) throws Limits.Exceeded {
        return Wrapper.plain(value, loss -> losses.add(loss, UntrustedValues.quote(part)));
    }

    private Value store(Variables variables, @Nullable Value outline, @Nullable Value wrappers) throws Limits.Exceeded {
        var store = new LinkedHashMap<String, Value>();
        for (Map.Entry<String, Value> variable : variables.entrySet()) {
            String name = variable.getKey();
            if (variable.getValue() instanceof Value.Fields namespace) {
                var wrapped = new ArrayList<Value>();
                for (Map.Entry<String, Value> entry : namespace.values().entrySet()) {
                    wrapped.add(wrap(
                            entry.getValue(),
                            UntrustedValues.field(UntrustedValues.field(wrappers, name), entry.getKey()),
                            loss -> losses.add(
                                    loss,
                                    UntrustedValues.quote(entry.getKey()) + " of " + UntrustedValues.quote(name))));
                }
                store.put(name, namespace.withValues(wrapped));
            } else {
                losses.add(
                        "A variable that is not an object cannot be a namespace, and is left out",
                        UntrustedValues.quote(name));
            }
        }
        return inOrder(store, outline);
    }

    private Value wrap(Value value, @Nullable Value imported, Consumer<String> loss) throws Limits.Exceeded {
        if (imported != null && Unwrapper.unwrap(imported).equals(value)) {
            return imported;
        }
        Value.Fields wrapper = Wrapper.wrap(value, loss);
        if (firstVersion
                && (wrapper.values().containsKey("dates") || wrapper.values().containsKey("undefineds"))) {
            loss.accept("An engine as old as this save reads a date inside a value as text, and undefined as null");
        }
        if (imported == null) {
            return wrapper;
        }
        var withUnknown = new LinkedHashMap<>(wrapper.values());
        UntrustedValues.fields(imported).forEach((name, field) -> {
            if (!Unwrapper.KNOWN_FIELDS.contains(name)) {
                withUnknown.putIfAbsent(name, field);
            }
        });
        return Value.fields(withUnknown);
    }

    private static Value elementStates(Map<String, Value> elements, @Nullable Value outlines) {
        var unlisted = new LinkedHashMap<>(elements);
        var states = new ArrayList<Value>();
        for (Value outline : UntrustedValues.items(outlines)) {
            Value data =
                    UntrustedValues.field(outline, "id") instanceof Value.Text id ? unlisted.remove(id.value()) : null;
            if (data != null) {
                states.add(outline.asFields().with("data", data));
            } else if (UntrustedValues.field(outline, "data") == null) {
                states.add(outline);
            }
        }
        unlisted.forEach((id, data) ->
                states.add(Value.Fields.EMPTY.with("id", Value.of(id)).with("data", data)));
        return new Value.Items(states);
    }

    /** In the order of the import, and then what is new. */
    private static Value inOrder(Map<String, Value> values, @Nullable Value outline) {
        var ordered = new LinkedHashMap<>(UntrustedValues.fields(outline));
        ordered.keySet().retainAll(values.keySet());
        ordered.putAll(values);
        return Value.fields(ordered);
    }
}
