package dev.kagari.jackson;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a graph of objects into a value. An object that is reached twice, or is deep, goes into a table, so that
 * neither a cycle nor a long chain needs a deep stack. Each part is compared with the one that the last value had in its
 * place, and is that very one if nothing has changed, so a history holds and compares only the changes. Used once.
 */
@SuppressWarnings("ReferenceEquality") // What is unchanged is the same object.
final class GraphWriter {
    private static final int DEEPEST_INLINE = 32;

    /** An object of the table, as it was first reached. */
    private record Entry(Object object, MappedType type, Place place) {}

    private final TypeIndex types;
    private final Set<Object> shared = Collections.newSetFromMap(new IdentityHashMap<>());
    private ReachedObjects reached = new ReachedObjects(0);
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final List<Entry> table = new ArrayList<>();

    GraphWriter(TypeIndex types) {
        this.types = types;
    }

    /** Whether an object is shared shows only when it is reached again, so a pass that finds one is repeated. */
    Value write(@Nullable Object root, JavaType declared, @Nullable Value before) {
        var place = new Place(
                root == null || !declared.hasRawClass(TypeIndex.Erased.class)
                        ? declared.getRawClass()
                        : root.getClass());
        List<Value> tableBefore = before != null && Tags.find(before, Tags.TABLE) instanceof Value.Items items
                ? items.values()
                : List.of();
        Value topBefore =
                before == null || Tags.find(before, Tags.TABLE) == null ? before : Tags.without(before, Tags.TABLE);
        MappedType type = types.mapped(root == null ? declared : types.typeOf(root));
        while (true) {
            int known = shared.size();
            reached = new ReachedObjects(Math.max(reached.size(), type.lastGraphSize));
            numbers.clear();
            table.clear();
            Value top = write(root, types.mapped(declared), place, 0, topBefore);
            var rest = new ArrayList<Value>();
            for (int next = 0; next < table.size(); next++) {
                Entry entry = table.get(next);
                rest.add(contentOf(entry.object, entry.type, entry.place, 2, at(tableBefore, next)));
            }
            if (shared.size() == known) {
                type.lastGraphSize = reached.size();
                return rest.isEmpty() && shared.isEmpty()
                        ? top
                        : Sharing.reuse(before, Tags.with(top, Tags.TABLE, new Value.Items(rest)));
            }
        }
    }

    /** Spares the commonest values their place, which only an error needs. */
    private Value writePart(
            @Nullable Object object, MappedType declared, Place owner, Object step, int depth, @Nullable Value before) {
        if (object instanceof String text && declared.raw == String.class) {
            return before instanceof Value.Text same && same.value().equals(text) ? same : Value.of(text);
        }
        return object == null ? Value.NULL : write(object, declared, owner.to(step), depth, before);
    }

    private Value write(@Nullable Object object, MappedType declared, Place place, int depth, @Nullable Value before) {
        if (object == null) {
            return Value.NULL;
        } else if (depth >= Limits.DEPTH - 8) {
            throw place.unwritable(
                    "it is nested more than " + (Limits.DEPTH - 8) + " deep, or contains itself",
                    "Use a class in place of a record here, or refer to things by an ID.");
        }
        try {
            StoredAs stored = storedAs(object, declared, place);
            if (stored.mayHaveComparator() && JdkContainers.hasComparator(object)) {
                throw place.unwritable(
                        "its comparator is code, which a save cannot hold",
                        "Make its items Comparable, or keep them in a list.");
            }
            Value name = depth > 0 ? stored.nameBelowTop() : stored.name();
            Value contentBefore =
                    name == null || before == null ? before : stored.type().untagged(before, stored.tag(), name);
            Value content = stored.hasIdentity() && !(stored.ofClass().isArray() && Array.getLength(object) == 0)
                    ? inlineOrInTable(object, stored.type(), place, depth, contentBefore)
                    : contentOf(object, stored.type(), place, depth, contentBefore);
            return name == null
                    ? content
                    : content == contentBefore
                            ? requireNonNull(before)
                            : stored.type().tagged(content, stored.tag(), name);
        } catch (MappingErrors.Refusal e) {
            throw new IllegalArgumentException("Cannot write " + place + ": " + e.getMessage(), e);
        }
    }

    private StoredAs storedAs(Object object, MappedType declared, Place place) {
        StoredAs known = declared.lastStored;
        if (known == null || known.ofClass() != object.getClass()) {
            known = declared.stored.get(object.getClass());
            if (known == null) {
                known = StoredAs.of(object, declared, types, place);
                declared.stored.put(object.getClass(), known);
            }
            declared.lastStored = known;
        }
        return known;
    }

    private Value inlineOrInTable(Object object, MappedType type, Place place, int depth, @Nullable Value before) {
        boolean isFirst = reached.add(object);
        if (isFirst && (depth == 0 || !(depth >= DEEPEST_INLINE || (!shared.isEmpty() && shared.contains(object))))) {
            if (depth == 0) {
                numbers.put(object, 0);
            }
            return contentOf(object, type, place, depth, before);
        } else if (!isFirst) {
            shared.add(object);
        } else {
            table.add(new Entry(object, type, place));
            numbers.put(object, table.size());
        }
        return Sharing.reuse(before, Tags.referenceTo(numbers.getOrDefault(object, 0)));
    }

    private Value contentOf(Object object, MappedType type, Place place, int depth, @Nullable Value before) {
        if (type.isFlatRecord) {
            return fieldsOf(object, type, place, depth, before);
        } else if (type.adapter != null) {
            return write(type.adapter.toStored(object), type.contents().get(0), place, depth + 1, before);
        } else if (type.isLeaf || object instanceof Enum) {
            return Sharing.reuse(before, leaf(object, type, place, depth));
        } else if (type.container != null) {
            return entriesOf(object, type.container, type, place, depth, before);
        } else if (type.raw.isArray()) {
            var items = new ArrayList<@Nullable Object>();
            for (int i = 0; i < Array.getLength(object); i++) {
                items.add(Array.get(object, i));
            }
            return itemsOf(items, type.contents().get(0), place, depth, before);
        } else if (object instanceof Optional<?> optional) {
            return write(optional.orElse(null), type.contents().get(0), place, depth, before);
        }
        return fieldsOf(object, type, place, depth, before);
    }

    private Value fieldsOf(Object object, MappedType type, Place place, int depth, @Nullable Value before) {
        ClassModel model;
        try {
            model = type.model();
        } catch (MappingErrors.Refusal e) {
            throw new IllegalArgumentException("Cannot write " + place + ": " + e.getMessage(), e);
        }
        List<MappedType> declared = type.contents();
        List<Value> old = before instanceof Value.Fields fields ? model.valuesOf(fields) : List.of();
        // Made at the first difference.
        Value[] values = old.isEmpty() ? new Value[declared.size()] : null;
        for (int i = 0; i < declared.size(); i++) {
            ClassModel.Property property = model.properties.get(i);
            Value was = at(old, i);
            Value value = property.isPrimitive()
                    ? property.primitiveOf(object, was)
                    : writePart(property.get(object), declared.get(i), place, property.name(), depth + 1, was);
            if (value != was) {
                values = values == null ? old.toArray(new Value[0]) : values;
                values[i] = value;
            }
        }
        if (values == null && model.isShapeOf(requireNonNull(before))) {
            return before;
        }
        return model.shape.withValues(values == null ? old : List.of(values));
    }

    private Value itemsOf(
            List<? extends @Nullable Object> items,
            MappedType declared,
            Place place,
            int depth,
            @Nullable Value before) {
        List<Value> old = before instanceof Value.Items list ? list.values() : List.of();
        int size = items.size();
        Value[] values = old.size() == size && before instanceof Value.Items ? null : new Value[size];
        for (int i = 0; i < size; i++) {
            Value was = at(old, i);
            Value value = writePart(items.get(i), declared, place, i, depth + 1, was);
            if (values == null && value != was) {
                values = old.toArray(new Value[0]);
            }
            if (values != null) {
                values[i] = value;
            }
        }
        return values == null ? requireNonNull(before) : Value.items(values);
    }

    private Value entriesOf(
            Object object,
            ContainerType<?> container,
            MappedType type,
            Place place,
            int depth,
            @Nullable Value before) {
        List<MappedType> contents = type.contents();
        if (object.getClass() == ArrayList.class) {
            return itemsOf((List<?>) object, contents.get(0), place, depth, before);
        }
        List<@Nullable Object> parts =
                container.type().isInstance(object) ? container.partsOf(object) : JdkContainers.partsOf(object);
        if (!container.isMap() && !(object instanceof Set)) {
            return itemsOf(parts, contents.get(0), place, depth, before);
        }
        var keys = new ArrayList<Value>();
        var values = new ArrayList<Value>();
        for (int i = 0; i < parts.size(); i += contents.size()) {
            Value key = writePart(parts.get(i), contents.get(0), place, keys.size(), depth + 1, null);
            if (container.isMap()) {
                values.add(writePart(
                        parts.get(i + 1),
                        contents.get(1),
                        place,
                        key instanceof Value.Text name ? name.value() : keys.size(),
                        depth + 1,
                        under(key, before)));
            }
            keys.add(key);
        }
        if (before instanceof Value.Fields fields
                && container.isMap()
                && areNames(keys, fields.values().keySet())) {
            return Sharing.reuse(before, fields.withValues(values));
        }
        Value.Members distinct = Value.members(keys);
        if (distinct.values().size() < keys.size()) {
            keepApart(
                    IntStream.range(0, keys.size())
                            .boxed()
                            .flatMap(i -> Stream.ofNullable(parts.get(i * contents.size())))
                            .collect(toImmutableList()),
                    place);
        }
        return Sharing.reuse(before, container.isMap() ? mapOf(keys, values) : distinct);
    }

    private static Value mapOf(List<Value> keys, List<Value> values) {
        var fields = new LinkedHashMap<String, Value>();
        for (int i = 0; i < keys.size(); i++) {
            if (!(keys.get(i) instanceof Value.Text name) || name.value().startsWith("@")) {
                return Value.pairs(keys, values);
            }
            fields.put(name.value(), values.get(i));
        }
        return Value.fields(fields);
    }

    private static boolean areNames(List<Value> keys, Set<String> names) {
        int position = 0;
        for (String name : keys.size() == names.size() ? names : Set.<String>of()) {
            if (!(keys.get(position++) instanceof Value.Text key)
                    || !key.value().equals(name)
                    || name.startsWith("@")) {
                return false;
            }
        }
        return keys.size() == names.size();
    }

    private static @Nullable Value under(Value key, @Nullable Value map) {
        return map instanceof Value.Fields fields && key instanceof Value.Text name
                ? fields.values().get(name.value())
                : map instanceof Value.Pairs pairs ? pairs.values().get(key) : null;
    }

    private static @Nullable Value at(List<Value> values, int position) {
        return position < values.size() ? values.get(position) : null;
    }

    /** Two objects may be alike in every field. In the table they differ by their numbers. */
    private void keepApart(List<Object> keys, Place place) {
        List<Object> objects = keys.stream()
                .filter(key -> StoredAs.hasIdentity(TypeIndex.classOf(key), types)
                        && !(key.getClass().isArray() && Array.getLength(key) == 0))
                .collect(toImmutableList());
        if (!shared.addAll(objects) && objects.stream().allMatch(numbers::containsKey)) {
            throw place.unwritable(
                    "two of its keys or members have the same value, so one would be lost",
                    "Give each an ID, or use a list.");
        }
    }

    private Value leaf(Object object, MappedType type, Place place, int depth) {
        Value known = object instanceof Enum
                ? type.writtenConstants.get(object)
                : type.scalarWriter != null && object.getClass() == type.raw
                        ? type.scalarWriter.apply(object)
                        : types.scalars.write(object);
        if (known != null) {
            return known;
        }
        try {
            var out = new ValueGenerator(types.mapper, depth);
            types.mapper.writeValue(out, object);
            if (object instanceof Enum && out.result() instanceof Value.Text) {
                type.writtenConstants.put(object, out.result());
            }
            return out.result();
        } catch (IOException | MappingErrors.Refusal e) {
            throw MappingErrors.ofWriting(place.toString(), e);
        }
    }
}
