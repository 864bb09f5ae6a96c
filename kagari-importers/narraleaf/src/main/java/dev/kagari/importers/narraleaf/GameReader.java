package dev.kagari.importers.narraleaf;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.json.HeapBudget;
import dev.kagari.json.Limits;
import dev.kagari.json.UntrustedValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Turns a {@code game}, or a snapshot of one, into a moment that shares all it can with the moment before. */
final class GameReader {
    private static final Set<String> KEPT_ELSEWHERE = Set.of("stage", "stackModel", "asyncStackModels", "history");
    private static final int MOMENT_BYTES = 1024;
    private static final int ENTRY_BYTES = 192;
    private static final int OPAQUE_BYTES = 256;
    private static final int MARK_BYTES = 256;

    private final HeapBudget budget;

    GameReader(HeapBudget budget) {
        this.budget = budget;
    }

    /** Reads a game that follows so many lines of history. A message calls it by its place. */
    Moment read(Value json, int lines, Moment before, String place) throws IOException {
        if (!(UntrustedValues.field(json, "store") instanceof Value.Fields store)) {
            throw new IOException(place + " has no store");
        }
        budget.hold(MOMENT_BYTES);
        var variables = new HashMap<String, Value>();
        var wrappers = new LinkedHashMap<String, Value>();
        for (Map.Entry<String, Value> namespace : store.values().entrySet()) {
            budget.hold(ENTRY_BYTES);
            variables.put(namespace.getKey(), readNamespace(namespace.getKey(), namespace.getValue(), wrappers, place));
        }

        Map<String, Value> game = json.asFields().values();
        var parts = new HashMap<String, Value>();
        PartNames.WHOLE.forEach((field, part) -> {
            Value value = game.get(field);
            if (value != null) {
                parts.put(part, value);
            }
        });
        Value.Fields outline = SharedValues.hollow(json.asFields(), KEPT_ELSEWHERE)
                .with("store", SharedValues.hollow(store, store.values().keySet()));
        if (game.containsKey("elementStates")) {
            outline = outline.with("elementStates", readElements(json.get("elementStates"), parts, place));
        }
        if (game.get("services") instanceof Value.Fields services) {
            budget.hold((long) ENTRY_BYTES * services.values().size());
            services.values().forEach((name, state) -> parts.put(PartNames.SERVICE + name, state));
            outline = outline.with(
                    "services", SharedValues.hollow(services, services.values().keySet()));
        } else if (game.containsKey("services")) {
            throw new IOException("the services of " + place + " are not an object");
        }
        parts.put(
                PartNames.REST,
                Value.Fields.EMPTY
                        .with(PartNames.OUTLINE, outline)
                        .with(PartNames.WRAPPERS, Value.fields(wrappers))
                        .with(PartNames.LINES, Value.of(lines)));
        return new Moment("", update(before.variables(), variables), update(before.parts(), parts));
    }

    private Value readNamespace(String name, Value json, Map<String, Value> wrappers, String place) throws IOException {
        if (!(json instanceof Value.Fields namespace)) {
            throw new IOException(
                    "the namespace " + UntrustedValues.quote(name) + " of " + place + " is not an object");
        }
        var values = new ArrayList<Value>();
        var unusual = new LinkedHashMap<String, Value>();
        for (Map.Entry<String, Value> entry : namespace.values().entrySet()) {
            Value wrapper = entry.getValue();
            if (!(UntrustedValues.field(wrapper, "type") instanceof Value.Text)) {
                throw new IOException(String.format(
                        "%s in the namespace %s of %s has no type",
                        UntrustedValues.quote(entry.getKey()), UntrustedValues.quote(name), place));
            }
            budget.hold((long) MARK_BYTES
                    * (UntrustedValues.items(UntrustedValues.field(wrapper, "dates"))
                                    .size()
                            + UntrustedValues.items(UntrustedValues.field(wrapper, "undefineds"))
                                    .size()));
            Value value = Unwrapper.unwrap(wrapper);
            values.add(value);
            if (value instanceof Value.Opaque) {
                budget.hold(OPAQUE_BYTES);
            }
            if (!isUsual(wrapper, value)) {
                budget.hold(ENTRY_BYTES);
                unusual.put(entry.getKey(), wrapper);
            }
        }
        if (!unusual.isEmpty()) {
            wrappers.put(name, Value.fields(unusual));
        }
        return namespace.withValues(values);
    }

    /** Whether an export would write the value so by itself. The data is left out, as its numbers may be respelled. */
    private static boolean isUsual(Value wrapper, Value value) throws Limits.Exceeded {
        boolean plain = Value.of("any").equals(wrapper.get("type"))
                && wrapper.asFields().values().size() == 2
                && UntrustedValues.field(wrapper, "data") != null;
        return plain || Wrapper.wrap(value, loss -> {}).equals(wrapper);
    }

    private Value readElements(Value json, Map<String, Value> parts, String place) throws IOException {
        if (!(json instanceof Value.Items elements)) {
            throw new IOException("the elementStates of " + place + " are not a list");
        }
        var outlines = new ArrayList<Value>();
        for (Value element : elements.values()) {
            budget.hold(2 * ENTRY_BYTES);
            if (!(UntrustedValues.field(element, "id") instanceof Value.Text id)) {
                throw new IOException("element " + (outlines.size() + 1) + " of " + place + " has no id");
            }
            Value data = UntrustedValues.field(element, "data");
            if (data != null && parts.put(PartNames.ELEMENT + id.value(), data) != null) {
                throw new IOException(place + " has the element " + UntrustedValues.quote(id.value()) + " twice");
            }
            outlines.add(SharedValues.hollow(element.asFields(), Set.of("data")));
        }
        return new Value.Items(outlines);
    }

    @SuppressWarnings("ReferenceEquality")
    private static Variables update(Variables before, Map<String, Value> all) {
        Variables after = before;
        for (String name : before.keySet()) {
            after = all.containsKey(name) ? after : after.without(name);
        }
        for (Map.Entry<String, Value> entry : all.entrySet()) {
            Value old = before.get(entry.getKey());
            Value value = SharedValues.share(old, entry.getValue());
            after = value == old ? after : after.with(entry.getKey(), value);
        }
        return after;
    }
}
