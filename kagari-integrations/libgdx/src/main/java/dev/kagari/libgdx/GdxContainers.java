package dev.kagari.libgdx;

import static java.util.stream.Collectors.toList;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.BooleanArray;
import com.badlogic.gdx.utils.ByteArray;
import com.badlogic.gdx.utils.CharArray;
import com.badlogic.gdx.utils.DelayedRemovalArray;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntFloatMap;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.LongArray;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.OrderedSet;
import com.badlogic.gdx.utils.Queue;
import com.badlogic.gdx.utils.ShortArray;
import com.badlogic.gdx.utils.SnapshotArray;
import dev.kagari.jackson.ContainerType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** libGDX's collections. Each is read through a new iterator, since the game may be in the middle of the shared one. */
@SuppressWarnings("NullAway") // libGDX says nothing of null, and its collections take it where the game has put it.
final class GdxContainers {
    static final List<ContainerType<?>> ALL = List.of(
            GdxContainers.<IntArray>items(
                    IntArray.class,
                    IntArray::new,
                    Integer.class,
                    array -> indexed(array.size, array::get),
                    (array, item) -> array.add((int) (Integer) item)),
            GdxContainers.<LongArray>items(
                    LongArray.class,
                    LongArray::new,
                    Long.class,
                    array -> indexed(array.size, array::get),
                    (array, item) -> array.add((long) (Long) item)),
            GdxContainers.<FloatArray>items(
                    FloatArray.class,
                    FloatArray::new,
                    Float.class,
                    array -> indexed(array.size, array::get),
                    (array, item) -> array.add((float) (Float) item)),
            GdxContainers.<ShortArray>items(
                    ShortArray.class,
                    ShortArray::new,
                    Short.class,
                    array -> indexed(array.size, array::get),
                    (array, item) -> array.add((short) (Short) item)),
            GdxContainers.<ByteArray>items(
                    ByteArray.class,
                    ByteArray::new,
                    Byte.class,
                    array -> indexed(array.size, array::get),
                    (array, item) -> array.add((byte) (Byte) item)),
            GdxContainers.<CharArray>items(
                    CharArray.class,
                    CharArray::new,
                    Character.class,
                    array -> indexed(array.size, array::get),
                    (array, item) -> array.add((char) (Character) item)),
            GdxContainers.<BooleanArray>items(
                    BooleanArray.class,
                    BooleanArray::new,
                    Boolean.class,
                    array -> indexed(array.size, array::get),
                    (array, item) -> array.add((boolean) (Boolean) item)),
            GdxContainers.<Array<Object>>array(
                    Array.class,
                    item -> new Array<>(size -> (Object[]) java.lang.reflect.Array.newInstance(item, size))),
            GdxContainers.<SnapshotArray<Object>>array(
                    SnapshotArray.class,
                    item -> new SnapshotArray<>(size -> (Object[]) java.lang.reflect.Array.newInstance(item, size))),
            GdxContainers.<DelayedRemovalArray<Object>>array(
                    DelayedRemovalArray.class,
                    item -> new DelayedRemovalArray<>(
                            size -> (Object[]) java.lang.reflect.Array.newInstance(item, size))),
            GdxContainers.<Queue<Object>>items(
                    Queue.class, Queue::new, Object.class, queue -> indexed(queue.size, queue::get), Queue::addLast),
            GdxContainers.<ObjectSet<Object>>items(
                    ObjectSet.class,
                    ObjectSet::new,
                    Object.class,
                    set -> listed(new ObjectSet.ObjectSetIterator<>(set), Collections::singletonList),
                    ObjectSet::add),
            GdxContainers.<OrderedSet<Object>>items(
                    OrderedSet.class,
                    OrderedSet::new,
                    Object.class,
                    set -> indexed(set.size, set.orderedItems()::get),
                    OrderedSet::add),
            GdxContainers.<IntSet>items(
                    IntSet.class,
                    IntSet::new,
                    Integer.class,
                    set -> indexed(set.size, new IntSet.IntSetIterator(set).toArray()::get),
                    (set, item) -> set.add((Integer) item)),
            GdxContainers.<ObjectMap<Object, Object>>map(
                    ObjectMap.class,
                    ObjectMap::new,
                    List.of(Object.class, Object.class),
                    map -> listed(new ObjectMap.Entries<>(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put(entry.get(0), entry.get(1))),
            GdxContainers.<IdentityMap<Object, Object>>map(
                    IdentityMap.class,
                    IdentityMap::new,
                    List.of(Object.class, Object.class),
                    map -> listed(new ObjectMap.Entries<>(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put(entry.get(0), entry.get(1))),
            GdxContainers.<OrderedMap<Object, Object>>map(
                    OrderedMap.class,
                    OrderedMap::new,
                    List.of(Object.class, Object.class),
                    map -> listed(
                            new OrderedMap.OrderedMapEntries<>(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put(entry.get(0), entry.get(1))),
            GdxContainers.<ArrayMap<Object, Object>>map(
                    ArrayMap.class,
                    ArrayMap::new,
                    List.of(Object.class, Object.class),
                    map -> listed(new ArrayMap.Entries<>(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put(entry.get(0), entry.get(1))),
            GdxContainers.<IntMap<Object>>map(
                    IntMap.class,
                    IntMap::new,
                    List.of(Integer.class, Object.class),
                    map -> listed(new IntMap.Entries<>(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put((Integer) entry.get(0), entry.get(1))),
            GdxContainers.<LongMap<Object>>map(
                    LongMap.class,
                    LongMap::new,
                    List.of(Long.class, Object.class),
                    map -> listed(new LongMap.Entries<>(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put((Long) entry.get(0), entry.get(1))),
            GdxContainers.<ObjectIntMap<Object>>map(
                    ObjectIntMap.class,
                    ObjectIntMap::new,
                    List.of(Object.class, Integer.class),
                    map -> listed(new ObjectIntMap.Entries<>(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put(entry.get(0), (Integer) entry.get(1))),
            GdxContainers.<ObjectLongMap<Object>>map(
                    ObjectLongMap.class,
                    ObjectLongMap::new,
                    List.of(Object.class, Long.class),
                    map -> listed(new ObjectLongMap.Entries<>(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put(entry.get(0), (Long) entry.get(1))),
            GdxContainers.<ObjectFloatMap<Object>>map(
                    ObjectFloatMap.class,
                    ObjectFloatMap::new,
                    List.of(Object.class, Float.class),
                    map -> listed(new ObjectFloatMap.Entries<>(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put(entry.get(0), (Float) entry.get(1))),
            GdxContainers.<IntIntMap>map(
                    IntIntMap.class,
                    IntIntMap::new,
                    List.of(Integer.class, Integer.class),
                    map -> listed(new IntIntMap.Entries(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put((Integer) entry.get(0), (Integer) entry.get(1))),
            GdxContainers.<IntFloatMap>map(
                    IntFloatMap.class,
                    IntFloatMap::new,
                    List.of(Integer.class, Float.class),
                    map -> listed(new IntFloatMap.Entries(map), entry -> Arrays.asList(entry.key, entry.value)),
                    (map, entry) -> map.put((Integer) entry.get(0), (Float) entry.get(1))));

    private GdxContainers() {}

    /** With a backing array of the items' class, for a game that reads {@code items}. */
    private static <A extends Array<Object>> ContainerType<A> array(Class<?> type, Function<Class<?>, A> create) {
        return new ContainerType<>(
                widened(type),
                create,
                array -> indexed(array.size, array::get),
                (array, item) -> array.add(item.get(0)),
                List.of(Object.class));
    }

    private static <C> ContainerType<C> items(
            Class<?> type,
            Supplier<C> create,
            Class<?> item,
            Function<C, List<Object>> items,
            BiConsumer<C, Object> add) {
        return new ContainerType<>(
                widened(type),
                any -> create.get(),
                items,
                (container, entry) -> add.accept(container, entry.get(0)),
                List.of(item));
    }

    private static <C> ContainerType<C> map(
            Class<?> type,
            Supplier<C> create,
            List<Class<?>> contents,
            Function<C, List<Object>> parts,
            BiConsumer<C, List<Object>> put) {
        return new ContainerType<>(widened(type), any -> create.get(), parts, put, contents);
    }

    private static List<Object> indexed(int size, IntFunction<Object> item) {
        return IntStream.range(0, size).mapToObj(item).collect(toList());
    }

    private static <E> List<Object> listed(Iterator<E> entries, Function<E, List<Object>> parts) {
        var all = new ArrayList<Object>();
        entries.forEachRemaining(entry -> all.addAll(parts.apply(entry)));
        return all;
    }

    @SuppressWarnings("unchecked") // Contents are read as their declared types before they are added.
    private static <T> Class<T> widened(Class<?> type) {
        return (Class<T>) type;
    }
}
