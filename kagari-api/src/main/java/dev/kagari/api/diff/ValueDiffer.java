package dev.kagari.api.diff;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the change between two values. What they share by reference is passed over unread. */
final class ValueDiffer {
    /** No deeper value can be saved, so comparing it would only risk the stack. */
    private static final int MAX_DEPTH = 256;

    private final int depth;
    private final List<Change.Inner> changed = new ArrayList<>();
    private final List<Integer> removed = new ArrayList<>();
    private final List<Change.Added> added = new ArrayList<>();

    private ValueDiffer(int depth) {
        this.depth = depth;
    }

    /** Null if they are the same in every way. */
    static @Nullable Change between(Value from, Value to, int depth) {
        if (from == to) {
            return null;
        } else if (from.getClass() != to.getClass() || depth >= MAX_DEPTH) {
            return new Change.Replace(to);
        } else if (from instanceof Value.Int
                || from instanceof Value.Text
                || from instanceof Value.Real
                || from instanceof Value.Bool) {
            return from.equals(to) ? null : new Change.Replace(to);
        } else if (from instanceof Value.Opaque opaque) {
            Value description = ((Value.Opaque) to).description();
            return between(opaque.description(), description, depth + 1) == null ? null : new Change.Replace(to);
        }
        Entries before = Entries.of(from);
        if (before == null) {
            return from.equals(to) ? null : new Change.Replace(to);
        }
        return new ValueDiffer(depth).edit(before, requireNonNull(Entries.of(to)));
    }

    @SuppressWarnings("ReferenceEquality") // Like objects share their keys.
    private @Nullable Change edit(Entries from, Entries to) {
        if (from.whole() instanceof Value.Items || from.keys() == to.keys()) {
            compareByPosition(from.values(), to.values());
        } else {
            compareByKey(from, to);
        }
        if (changed.isEmpty() && removed.isEmpty() && added.isEmpty()) {
            return null;
        }
        int replaced = 0;
        for (Change.Inner inner : changed) {
            replaced += inner.change() instanceof Change.Replace ? 1 : 0;
        }
        return replaced + removed.size() == from.values().size()
                ? new Change.Replace(to.whole())
                : new Change.Edit(List.copyOf(changed), List.copyOf(removed), List.copyOf(added));
    }

    private void compareByPosition(List<Value> from, List<Value> to) {
        int fromEnd = from.size();
        int toEnd = to.size();
        // With the common end left out, one insertion or removal does not shift all that follows it.
        while (fromEnd != toEnd && fromEnd > 0 && toEnd > 0 && same(from.get(fromEnd - 1), to.get(toEnd - 1))) {
            fromEnd--;
            toEnd--;
        }
        for (int i = 0; i < Math.max(fromEnd, toEnd); i++) {
            if (i >= toEnd) {
                removed.add(i);
            } else if (i >= fromEnd) {
                added.add(new Change.Added(i, null, to.get(i)));
            } else {
                compare(i, from.get(i), to.get(i));
            }
        }
    }

    private void compareByKey(Entries from, Entries to) {
        List<?> before = List.copyOf(from.keys());
        List<?> after = List.copyOf(to.keys());
        // A key that has only moved is removed from where it was and added where it is.
        var moved = new HashSet<Object>();
        int i = 0;
        int j = 0;
        while (i < before.size() && j < after.size()) {
            Object old = before.get(i);
            Object key = after.get(j);
            if (old instanceof Value one && key instanceof Value other && one.equals(other) && !same(one, other)) {
                // Sets and maps are equal in any order, but keep theirs.
                removed.add(i++);
                added.add(new Change.Added(j, other, to.values().get(j++)));
            } else if (old.equals(key)) {
                compare(i, from.values().get(i++), to.values().get(j++));
            } else if (!to.keys().contains(old) || moved.contains(old)) {
                removed.add(i++);
            } else if (!from.keys().contains(key) || moved.contains(key)) {
                added.add(new Change.Added(j, to.keyAsValue(key), to.values().get(j++)));
            } else {
                moved.add(follows(before, i, key) ? old : key);
            }
        }
        IntStream.range(i, before.size()).forEach(removed::add);
        for (; j < after.size(); j++) {
            added.add(
                    new Change.Added(j, to.keyAsValue(after.get(j)), to.values().get(j)));
        }
    }

    private static boolean follows(List<?> keys, int position, Object key) {
        return position + 1 < keys.size() && keys.get(position + 1).equals(key);
    }

    private void compare(int position, Value from, Value to) {
        Change change = between(from, to, depth + 1);
        if (change != null) {
            changed.add(new Change.Inner(position, change));
        }
    }

    private boolean same(Value one, Value other) {
        return one == other || (one.equals(other) && between(one, other, depth + 1) == null);
    }
}
