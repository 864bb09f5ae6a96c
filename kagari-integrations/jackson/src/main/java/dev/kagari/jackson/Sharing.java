package dev.kagari.jackson;

import dev.kagari.api.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a changed value from the unchanged parts of the earlier one, which a history then need not hold again. */
final class Sharing {
    private Sharing() {}

    static Value reuse(@Nullable Value before, Value after) {
        if (before != null && before.equals(after)) {
            return before;
        } else if (before instanceof Value.Fields was && after instanceof Value.Fields is) {
            return is.withValues(reuseByKey(was.values(), is.values()));
        } else if (before instanceof Value.Pairs was && after instanceof Value.Pairs is) {
            return Value.pairs(List.copyOf(is.values().keySet()), reuseByKey(was.values(), is.values()));
        } else if (before instanceof Value.Items was && after instanceof Value.Items is) {
            var items = new ArrayList<>(is.values());
            for (int i = 0; i < Math.min(items.size(), was.values().size()); i++) {
                items.set(i, reuse(was.values().get(i), items.get(i)));
            }
            return new Value.Items(items);
        }
        return after;
    }

    private static <K> List<Value> reuseByKey(Map<K, Value> before, Map<K, Value> after) {
        return after.entrySet().stream()
                .map(entry -> reuse(before.get(entry.getKey()), entry.getValue()))
                .toList();
    }
}
