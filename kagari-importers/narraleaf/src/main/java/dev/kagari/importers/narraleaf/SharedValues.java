package dev.kagari.importers.narraleaf;

import dev.kagari.api.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes values that reuse the memory of others. */
@SuppressWarnings("ReferenceEquality") // Sharing is the point.
final class SharedValues {
    private SharedValues() {}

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
}
