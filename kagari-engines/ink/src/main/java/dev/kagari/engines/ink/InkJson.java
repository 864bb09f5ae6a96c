package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.Choice;
import com.bladecoder.ink.runtime.Flow;
import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.RTObject;
import dev.kagari.api.Value;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes and reads ink's own JSON of its state, making up for what blade-ink leaves out of it. */
final class InkJson {
    // What blade-ink writes for an infinite number.
    private static final String INFINITY = "3.4E+38";

    private InkJson() {}

    /** Returns the state of an interpreter that will not be used again, unless the JSON would lose something. */
    @SuppressWarnings("ReferenceEquality") // A variable that was never set holds the very object of its default.
    static Optional<String> write(Interpreter ink) throws Exception {
        if (valuesIn(ink).anyMatch(InkJson::isNaN)) {
            return Optional.empty();
        }
        // blade-ink leaves out a value that equals its default. But one that the story has set must outlive a patch of
        // that default, and an emptied list also remembers which LIST it held.
        Map<String, RTObject> globals = BladeInternals.GLOBALS.get(ink.getVariablesState());
        BladeInternals.DEFAULTS
                .get(ink.getVariablesState())
                .entrySet()
                .removeIf(initial -> initial.getValue() != globals.get(initial.getKey())
                        || (initial.getValue() instanceof AbstractValue value
                                && value.getValueObject() instanceof InkList list
                                && list.isEmpty()));
        return Optional.of(ink.getState().toJson()).filter(json -> !json.contains(INFINITY));
    }

    static void read(Interpreter ink, String json, StoryMap map) throws Exception {
        try {
            ink.getState().loadJson(json);
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException("the snapshot is nested too deeply", e);
        }
        // The JSON does not say which options are fallbacks, so they would be offered with no text.
        for (Flow flow : ink.flows()) {
            for (Choice choice : flow.currentChoices) {
                BladeInternals.FALLBACK.set(
                        choice, map.option(choice.getPathStringOnChoice()).fallback());
            }
        }
    }

    private static Stream<RTObject> valuesIn(Interpreter ink) {
        Stream<RTObject> temporaries =
                InkState.framesIn(ink.flows()).flatMap(frame -> frame.temporaryVariables.values().stream());
        return Stream.concat(BladeInternals.GLOBALS.get(ink.getVariablesState()).values().stream(), temporaries);
    }

    /** blade-ink writes it as 0. */
    private static boolean isNaN(RTObject item) {
        return item instanceof AbstractValue value && value.getValueObject() instanceof Float real && real.isNaN();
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
