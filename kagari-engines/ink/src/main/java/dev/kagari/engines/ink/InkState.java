package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.Choice;
import com.bladecoder.ink.runtime.Flow;
import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.RTObject;
import dev.kagari.api.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Saves and loads ink's own state, making up for what blade-ink's JSON leaves out. */
final class InkState {
    // What blade-ink writes for an infinite number.
    private static final String INFINITY = "3.4E+38";

    private InkState() {}

    /** Returns the state as JSON, unless that would lose something. */
    static Optional<String> save(Interpreter ink) throws Exception {
        // A value that equals its default is left out, but an emptied list also remembers which LIST it held.
        Map<String, RTObject> defaults = Internals.DEFAULTS.get(ink.getVariablesState());
        var emptyLists = new HashMap<String, RTObject>();
        defaults.forEach((name, initial) -> {
            if (initial instanceof AbstractValue value
                    && value.getValueObject() instanceof InkList list
                    && list.isEmpty()) {
                emptyLists.put(name, initial);
            }
        });
        emptyLists.keySet().forEach(defaults::remove);
        String json = ink.getState().toJson();
        defaults.putAll(emptyLists);
        return json.contains(INFINITY) ? Optional.empty() : Optional.of(json);
    }

    static void load(Interpreter ink, String json, StoryMap map) throws Exception {
        try {
            ink.getState().loadJson(json);
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException("the snapshot is nested too deeply", e);
        }
        // The JSON does not say which options are fallbacks, so they would be offered with no text.
        Map<String, Flow> flows = Internals.FLOWS.get(ink.getState());
        for (Flow flow : flows == null ? List.of(ink.flow()) : flows.values()) {
            for (Choice choice : flow.currentChoices) {
                Internals.FALLBACK.set(
                        choice, map.option(choice.getPathStringOnChoice()).fallback());
            }
        }
    }

    /** Whether the JSON would keep this value. It drops control characters and cannot write NaN. */
    static boolean keeps(Value value) {
        if (value instanceof Value.Text text) {
            return text.value()
                    .codePoints()
                    .noneMatch(c -> (c < ' ' && c != '\n' && c != '\t') || Character.getType(c) == Character.SURROGATE);
        }
        return !(value instanceof Value.Real number && Double.isNaN(number.value()));
    }
}
