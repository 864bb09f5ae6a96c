package dev.kagari.importers.twine;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.json.UntrustedValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** How a save writes its values. It names no version, and {@code "10"} is a text in one and a number in the other. */
enum HarloweEncoding {
    /** Harlowe 3.1. */
    JSON,
    /** From 3.2. */
    SOURCE;

    private static final Pattern COLLECTION = Pattern.compile("\\((?:a|dm|ds):");
    /** How source can begin: a literal, a macro, a hook, a colour, a lambda, a type or a named colour. */
    private static final Pattern LIKE_SOURCE = Pattern.compile("[\"\\[#_$?]|\\([\\w-]++:|-?[0-9][0-9.e+-]*+\\z"
            + "|(?:each|where|when|via|making|bind|2bind) |\\.\\.\\.|[a-z]++-type "
            + "|(?:true|false|num|number|str|string|bool|boolean|array|dm|datamap|ds|dataset|command|changer|colou?r"
            + "|gradient|lambda|macro|datatype|codehook|const|any|even|odd|int|integer|empty|whitespace|lowercase"
            + "|uppercase|anycase|alnum|alphanumeric|digit|linebreak|newline|red|orange|yellow|lime|green|cyan|aqua"
            + "|blue|navy|purple|fuchsia|magenta|white|black|gr[ae]y|transparent)\\z");

    static HarloweEncoding of(List<Value> turns, Consumer<String> notes) {
        var texts = new ArrayList<String>();
        boolean json = false;
        for (Value turn : turns) {
            if (turn instanceof Value.Text
                    || UntrustedValues.field(turn, "seed") != null
                    || UntrustedValues.field(turn, "seedIter") != null) {
                return SOURCE;
            }
            for (Value value : valuesOf(turn)) {
                if (UntrustedValues.field(value, "via") != null || UntrustedValues.field(value, "at") != null) {
                    return SOURCE;
                } else if (value instanceof Value.Text text) {
                    texts.add(text.value());
                } else {
                    json |= !(value instanceof Value.Null);
                }
            }
        }
        if (json) {
            return JSON;
        } else if (texts.stream().anyMatch(text -> COLLECTION.matcher(text).lookingAt())) {
            return SOURCE;
        } else if (!texts.stream().allMatch(text -> LIKE_SOURCE.matcher(text).lookingAt())) {
            notes.accept("The save names no version, and some of its values are not Harlowe source. "
                    + "All are read as plain text, as Harlowe 3.1 wrote them.");
            return JSON;
        } else if (!texts.isEmpty() && texts.stream().noneMatch(text -> text.startsWith("\""))) {
            notes.accept("The save names no version. Its values are read as Harlowe 3.2 wrote them; "
                    + "if it is from 3.1, each of them was a text.");
        }
        return SOURCE;
    }

    private static List<Value> valuesOf(Value turn) {
        return UntrustedValues.field(turn, "variables") instanceof Value.Fields variables
                ? variables.values().entrySet().stream()
                        .filter(variable -> HarloweTurns.isVariable(variable.getKey()))
                        .map(Map.Entry::getValue)
                        .collect(toImmutableList())
                : List.of();
    }
}
