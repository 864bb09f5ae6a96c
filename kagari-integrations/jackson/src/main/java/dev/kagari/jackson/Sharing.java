package dev.kagari.jackson;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a changed value from the unchanged parts of the earlier one, which a history then need not hold again. */
final class Sharing {
    private Sharing() {}

    /** Gives the earlier value itself if the two are the same, in their order too. */
    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    static Value reuse(@Nullable Value before, Value after) {
        if (before == null || before == after) {
            return after;
        } else if (before instanceof Value.Fields was && after instanceof Value.Fields is) {
            List<Value> values = reuseByKey(was.values(), is.values());
            return isSame(was.values(), is.values().keySet(), values) ? was : is.withValues(values);
        } else if (before instanceof Value.Pairs was && after instanceof Value.Pairs is) {
            List<Value> values = reuseByKey(was.values(), is.values());
            return isSame(was.values(), is.values().keySet(), values)
                    ? was
                    : Value.pairs(List.copyOf(is.values().keySet()), values);
        } else if (before instanceof Value.Items was && after instanceof Value.Items is) {
            var items = new ArrayList<>(is.values());
            for (int i = 0; i < Math.min(items.size(), was.values().size()); i++) {
                items.set(i, reuse(was.values().get(i), items.get(i)));
            }
            return areSame(was.values(), items) ? was : new Value.Items(items);
        } else if (before instanceof Value.Members was && after instanceof Value.Members is) {
            return List.copyOf(was.values()).equals(List.copyOf(is.values())) ? was : is;
        }
        return before.equals(after) ? before : after;
    }

    private static <K> boolean isSame(Map<K, Value> before, Set<K> keys, List<Value> values) {
        return areSame(List.copyOf(before.values()), values)
                && List.copyOf(before.keySet()).equals(List.copyOf(keys));
    }

    @SuppressWarnings("ReferenceEquality") // What was unchanged has been reused.
    private static boolean areSame(List<Value> before, List<Value> after) {
        return before.size() == after.size()
                && IntStream.range(0, after.size()).allMatch(i -> before.get(i) == after.get(i));
    }

    private static <K> List<Value> reuseByKey(Map<K, Value> before, Map<K, Value> after) {
        return after.entrySet().stream()
                .map(entry -> reuse(before.get(entry.getKey()), entry.getValue()))
                .collect(toImmutableList());
    }
}
