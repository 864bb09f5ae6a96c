package dev.kagari.jackson;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a game has told a mapper's builder. Not changed once the mapper is built. */
final class Declarations {
    /** A name within a class: of a field, or of an enum's constant. */
    record Member(Class<?> owner, String name) {}

    /** A class that is stored as another. */
    record Adapter<T, S>(Class<T> type, Class<S> stored, Function<T, S> write, Function<S, T> read) {
        Object toStored(Object object) {
            return requireNonNull(write.apply(type.cast(object)));
        }

        Object fromStored(Object object) {
            return requireNonNull(read.apply(stored.cast(object)));
        }
    }

    final Map<String, Class<?>> subtypes = new LinkedHashMap<>();
    final Map<String, String> renamedSubtypes = new HashMap<>();
    final Set<String> removedSubtypes = new HashSet<>();
    final Map<Member, String> renamed = new HashMap<>();
    final Set<Member> removed = new HashSet<>();
    final Map<Member, Supplier<?>> added = new HashMap<>();
    final Map<Class<?>, Adapter<?, ?>> adapters = new HashMap<>();
    final Map<Class<?>, Consumer<Object>> hooks = new LinkedHashMap<>();
    final List<ContainerType<?>> containers = new ArrayList<>(JdkContainers.ALL);
    final Map<Class<?>, String> refused = new LinkedHashMap<>();

    /** Today's name, through every rename in the class and those that it extends. Null if the member was removed. */
    @Nullable
    String current(Class<?> type, String name) {
        String now = name;
        for (int step = 0; step <= renamed.size(); step++) {
            String before = now;
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                if (removed.contains(new Member(owner, now))) {
                    return null;
                }
                now = renamed.getOrDefault(new Member(owner, now), now);
            }
            if (now.equals(before)) {
                break;
            }
        }
        return now;
    }

    /** The same for the name of a subtype. */
    @Nullable
    String currentSubtype(String name) {
        String now = name;
        for (int step = 0; step < renamedSubtypes.size(); step++) {
            now = renamedSubtypes.getOrDefault(now, now);
        }
        return removedSubtypes.contains(now) ? null : now;
    }

    boolean hasChanged(Class<?> type) {
        return Stream.of(renamed.keySet(), removed, added.keySet())
                .flatMap(Set::stream)
                .anyMatch(member -> member.owner == type);
    }

    boolean hasChangedSubtypes() {
        return !subtypes.isEmpty() || !renamedSubtypes.isEmpty() || !removedSubtypes.isEmpty();
    }
}
