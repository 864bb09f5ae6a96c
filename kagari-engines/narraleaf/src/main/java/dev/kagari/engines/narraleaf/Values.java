package dev.kagari.engines.narraleaf;

import dev.kagari.api.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks into JSON values whose shape is not to be trusted. */
@SuppressWarnings("ReferenceEquality") // Sharing is the point.
final class Values {
    private Values() {}

    /** A field, or null if it is missing or the value is no object. */
    static @Nullable Value field(@Nullable Value object, String name) {
        return object instanceof Value.Fields fields ? fields.values().get(name) : null;
    }

    /** The fields of an object, or none for any other value. */
    static Map<String, Value> fields(@Nullable Value object) {
        return object instanceof Value.Fields fields ? fields.values() : Map.of();
    }

    /** The items of a list, or none for any other value. */
    static List<Value> items(@Nullable Value list) {
        return list instanceof Value.Items items ? items.values() : List.of();
    }

    /** An object with null for those fields that are kept elsewhere. It remembers their order, and all the others. */
    static Value.Fields hollow(Value.Fields object, Set<String> keptElsewhere) {
        var values = new ArrayList<Value>();
        object.values().forEach((name, value) -> values.add(keptElsewhere.contains(name) ? Value.NULL : value));
        return object.withValues(values);
    }

    /** The later value, made of the earlier one's objects wherever the two agree in content and order. */
    static Value share(@Nullable Value before, Value after) {
        if (before == after) {
            return after;
        } else if (before instanceof Value.Fields was && after instanceof Value.Fields is) {
            var shared = new ArrayList<Value>(is.values().size());
            is.values().forEach((name, value) -> shared.add(share(was.values().get(name), value)));
            if (areSame(shared, was.values().values())
                    && List.copyOf(was.values().keySet())
                            .equals(List.copyOf(is.values().keySet()))) {
                return was;
            }
            return areSame(shared, is.values().values()) ? is : is.withValues(shared);
        } else if (before instanceof Value.Items was && after instanceof Value.Items is) {
            var shared = new ArrayList<>(is.values());
            for (int i = 0; i < Math.min(shared.size(), was.values().size()); i++) {
                shared.set(i, share(was.values().get(i), shared.get(i)));
            }
            if (areSame(shared, was.values())) {
                return was;
            }
            return areSame(shared, is.values()) ? is : new Value.Items(shared);
        }
        return before != null && before.equals(after) ? before : after;
    }

    /** Whether both hold the very same objects. */
    static boolean areSame(List<Value> ours, Collection<Value> theirs) {
        if (ours.size() != theirs.size()) {
            return false;
        }
        Iterator<Value> their = theirs.iterator();
        for (Value our : ours) {
            if (our != their.next()) {
                return false;
            }
        }
        return true;
    }

    /** A piece of a save, short and plain enough for a message. */
    static String quote(String text) {
        String shown = text.length() > 60 ? text.substring(0, 60) + "…" : text;
        return '"' + shown.replaceAll("[\\p{Cc}\\p{Cs}]", "?") + '"';
    }
}
