package dev.kagari.core.exchange;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Variables;
import dev.kagari.core.util.Lists;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds what an import could not interpret, so that the player is told. */
final class OpaqueValues {

    private OpaqueValues() {}

    static Optional<String> describe(List<Moment> moments) {
        var names = new TreeSet<String>();
        Variables before = Variables.EMPTY;
        for (Moment moment : moments) {
            before.compare(moment.variables(), (name, was, value) -> {
                if (value != null && !names.contains(name) && isIn(value, was)) {
                    names.add(name);
                }
            });
            before = moment.variables();
        }
        if (names.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("These variables hold values that cannot be interpreted, which are kept as opaque: "
                + NameList.someOf(names) + ".");
    }

    /** {@code cleared} is known to hold none, so what the value shares with it is passed over. */
    private static boolean isIn(Value value, @Nullable Value cleared) {
        if (value == cleared) {
            return false;
        }
        Iterator<Value> before =
                cleared == null ? Collections.emptyIterator() : inside(cleared).iterator();
        for (Value inner : inside(value)) {
            if (isIn(inner, before.hasNext() ? before.next() : null)) {
                return true;
            }
        }
        return value instanceof Value.Opaque;
    }

    private static Iterable<Value> inside(Value value) {
        if (value instanceof Value.Items items) {
            return items.values();
        } else if (value instanceof Value.Fields fields) {
            return fields.values().values();
        } else if (value instanceof Value.Pairs pairs) {
            return Lists.concat(pairs.values().keySet(), pairs.values().values());
        }
        return value instanceof Value.Members members ? members.values() : List.of();
    }
}
