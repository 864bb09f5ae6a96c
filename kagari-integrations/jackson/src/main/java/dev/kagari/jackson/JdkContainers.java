package dev.kagari.jackson;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The JDK's collections and maps that come back as themselves. Any other of the JDK's comes back as the usual one. */
@SuppressWarnings({"JdkObsolete", "NullAway"}) // The game chooses its collections, and what they hold.
final class JdkContainers {
    /** The first that fits a declared type is the usual one for it. */
    static final List<ContainerType<?>> ALL = List.of(
            collection(ArrayList.class, ArrayList::new),
            collection(LinkedHashSet.class, LinkedHashSet::new),
            collection(ArrayDeque.class, ArrayDeque::new),
            collection(TreeSet.class, TreeSet::new),
            collection(HashSet.class, HashSet::new),
            collection(LinkedList.class, LinkedList::new),
            collection(PriorityQueue.class, PriorityQueue::new),
            collection(Vector.class, Vector::new),
            collection(Stack.class, Stack::new),
            collection(CopyOnWriteArrayList.class, CopyOnWriteArrayList::new),
            collection(ConcurrentLinkedQueue.class, ConcurrentLinkedQueue::new),
            map(LinkedHashMap.class, key -> new LinkedHashMap<>()),
            map(TreeMap.class, key -> new TreeMap<>()),
            map(HashMap.class, key -> new HashMap<>()),
            map(ConcurrentHashMap.class, key -> new ConcurrentHashMap<>()),
            map(IdentityHashMap.class, key -> new IdentityHashMap<>()),
            map(EnumMap.class, JdkContainers::enumMap),
            new ContainerType<Collection<@Nullable Object>>(
                    widened(EnumSet.class),
                    JdkContainers::enumSet,
                    JdkContainers::partsOf,
                    (set, item) -> set.add(item.get(0)),
                    List.of(Object.class)));

    private JdkContainers() {}

    static boolean hasComparator(Object container) {
        return (container instanceof SortedSet<?> set && set.comparator() != null)
                || (container instanceof SortedMap<?, ?> map && map.comparator() != null)
                || (container instanceof PriorityQueue<?> queue && queue.comparator() != null);
    }

    /** Of any collection or map. */
    static List<@Nullable Object> partsOf(Object container) {
        if (container instanceof Collection<?> items) {
            return new ArrayList<>(items);
        }
        var parts = new ArrayList<@Nullable Object>();
        ((Map<?, ?>) container).forEach((key, value) -> {
            parts.add(key);
            parts.add(value);
        });
        return parts;
    }

    private static ContainerType<?> collection(Class<?> type, Supplier<Collection<@Nullable Object>> create) {
        return new ContainerType<Collection<@Nullable Object>>(
                widened(type),
                item -> create.get(),
                JdkContainers::partsOf,
                (items, item) -> items.add(item.get(0)),
                List.of(Object.class));
    }

    private static ContainerType<?> map(
            Class<?> type, Function<Class<?>, Map<@Nullable Object, @Nullable Object>> create) {
        return new ContainerType<>(
                widened(type),
                create,
                JdkContainers::partsOf,
                (map, entry) -> map.put(entry.get(0), entry.get(1)),
                List.of(Object.class, Object.class));
    }

    private static <E extends Enum<E>> Map<@Nullable Object, @Nullable Object> enumMap(Class<?> key) {
        return JdkContainers.<Map<@Nullable Object, @Nullable Object>>widened(Map.class)
                .cast(new EnumMap<E, Object>(JdkContainers.<E>widened(key)));
    }

    private static <E extends Enum<E>> Collection<@Nullable Object> enumSet(Class<?> item) {
        return JdkContainers.<Collection<@Nullable Object>>widened(Collection.class)
                .cast(EnumSet.noneOf(JdkContainers.<E>widened(item)));
    }

    @SuppressWarnings("unchecked") // Contents are read as their declared types before they are added.
    private static <T> Class<T> widened(Class<?> type) {
        return (Class<T>) type;
    }
}
