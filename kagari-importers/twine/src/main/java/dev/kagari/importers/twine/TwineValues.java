package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.json.JavaScript;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What both story formats need of values. */
final class TwineValues {

    private TwineValues() {}

    static Value asJavaScript(Value json) throws IOException {
        Value value = JavaScript.read(json);
        if (value == null) {
            throw new IOException("a number is too large for JavaScript");
        }
        return value;
    }

    static Value.Fields without(Value.Fields object, String... names) {
        var fewer = new LinkedHashMap<>(object.values());
        Arrays.stream(names).forEach(fewer::remove);
        return Value.fields(fewer);
    }

    /** The values directly inside one, a map's keys among them. */
    static Collection<Value> children(Value value) {
        if (value instanceof Value.Items items) {
            return items.values();
        } else if (value instanceof Value.Fields fields) {
            return fields.values().values();
        } else if (value instanceof Value.Members members) {
            return members.values();
        } else if (value instanceof Value.Pairs pairs) {
            var both = new ArrayList<>(pairs.values().keySet());
            both.addAll(pairs.values().values());
            return both;
        }
        return value instanceof Value.Opaque opaque ? List.of(opaque.description()) : List.of();
    }

    static void checkDepth(Value value, int depth) throws Limits.Exceeded {
        Limits.checkDepth(depth);
        for (Value child : children(value)) {
            checkDepth(child, depth + 1);
        }
    }

    /** The earlier object if the later says the same, so that histories share it. */
    static Value reuse(@Nullable Value before, Value after) {
        return before != null && same(before, after) ? before : after;
    }

    /** Equal, and in the same order, which equality ignores and a game can see. */
    @SuppressWarnings("ReferenceEquality")
    static boolean same(Value one, Value other) {
        if (one == other) {
            return true;
        }
        Collection<Value> ours = children(one);
        Collection<Value> theirs = children(other);
        if (ours.isEmpty()) {
            return one.equals(other);
        } else if (!one.getClass().equals(other.getClass())
                || ours.size() != theirs.size()
                || !names(one).equals(names(other))) {
            return false;
        }
        Iterator<Value> their = theirs.iterator();
        for (Value our : ours) {
            if (!same(our, their.next())) {
                return false;
            }
        }
        return true;
    }

    private static List<String> names(Value value) {
        return value instanceof Value.Fields fields
                ? List.copyOf(fields.values().keySet())
                : List.of();
    }
}
