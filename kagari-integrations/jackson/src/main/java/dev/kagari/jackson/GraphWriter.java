package dev.kagari.jackson;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.fasterxml.jackson.databind.JavaType;
import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a graph of objects into a value. An object that is reached twice, or lies deep, goes into a table, so that
 * neither a cycle nor a long chain needs a deep stack. Used once.
 */
final class GraphWriter {
    private static final int DEEPEST_INLINE = 32;

    /** An object of the table, as it was first reached. */
    private record Entry(Object object, JavaType type, Place place) {}

    private final TypeIndex types;
    private final Set<Object> shared = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Object> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final List<Entry> table = new ArrayList<>();

    GraphWriter(TypeIndex types) {
        this.types = types;
    }

    /** Whether an object is shared shows only when it is reached again, so a pass that finds one is repeated. */
    Value write(@Nullable Object root, JavaType declared) {
        var place = new Place(
                root == null || !declared.hasRawClass(TypeIndex.Erased.class)
                        ? declared.getRawClass()
                        : root.getClass());
        while (true) {
            int known = shared.size();
            reached.clear();
            numbers.clear();
            table.clear();
            Value top = write(root, declared, place, 0);
            var rest = new ArrayList<Value>();
            for (int next = 0; next < table.size(); next++) {
                Entry entry = table.get(next);
                rest.add(contentOf(entry.object, entry.type, entry.place, 2));
            }
            if (shared.size() == known) {
                return rest.isEmpty() && shared.isEmpty() ? top : Tags.with(top, Tags.TABLE, new Value.Items(rest));
            }
        }
    }

    private Value write(@Nullable Object object, JavaType declared, Place place, int depth) {
        if (object == null) {
            return Value.NULL;
        } else if (depth >= Limits.DEPTH - 8) {
            throw place.unwritable(
                    "it is nested more than " + (Limits.DEPTH - 8) + " deep, or contains itself",
                    "Use a class in place of a record here, or refer to things by an ID.");
        }
        try {
            return writeTyped(object, declared, place, depth);
        } catch (MappingErrors.Refusal e) {
            throw new IllegalArgumentException("Cannot write " + place + ": " + e.getMessage(), e);
        }
    }

    private Value writeTyped(Object object, JavaType given, Place place, int depth) {
        boolean isErased = given.hasRawClass(TypeIndex.Erased.class);
        JavaType declared = isErased ? types.typeOf(object) : given;
        if (types.isLeaf(declared) && !TypeIndex.isMutableScalar(declared.getRawClass())) {
            return leaf(object, place, depth);
        } else if (object instanceof Optional<?> optional && declared.hasRawClass(Optional.class)) {
            return write(optional.orElse(null), declared.containedTypeOrUnknown(0), place, depth);
        }
        Class<?> type = storedClassOf(object, declared, place);
        JavaType actual = types.narrowed(declared, type);
        boolean isImplied = type == declared.getRawClass() || comesBackAsTheUsual(type, declared);
        Subtypes subtypes = types.subtypesOf(declared.getRawClass());
        String name = isImplied && !subtypes.isAlwaysTagged ? null : subtypes.nameOf(type);
        if (name == null && !isImplied) {
            throw place.unwritable(
                    String.format(
                            "it is of the class %s where %s is declared, and would not come back as that",
                            type.getSimpleName().isEmpty() ? type.getName() : type.getSimpleName(),
                            declared.getRawClass().getSimpleName()),
                    type.isAnonymousClass() || type.isSynthetic()
                            ? "Use a named class, or make the field transient."
                            : "Give the class a name with the builder's subtype.");
        }
        // The top may be read as any type that it has, so it says which it is if it can.
        name = name == null && isErased && depth > 0 ? nameAmongItsKind(type) : name;
        Value content = hasIdentity(object)
                ? inlineOrInTable(object, actual, place, depth)
                : contentOf(object, actual, place, depth);
        return name == null ? content : Tags.with(content, subtypes.tag, Value.of(name));
    }

    private @Nullable String nameAmongItsKind(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                .filter(base -> !TypeIndex.isJdk(base))
                .flatMap(base -> Stream.ofNullable(types.subtypesOf(base).nameOf(type)))
                .findFirst()
                .orElse(null);
    }

    /** Its own, unless it is an immutable collection or a view, which is stored as a copy. */
    private Class<?> storedClassOf(Object object, JavaType declared, Place place) {
        // A field of the type T[] holds an array of a wider class than it seems to.
        Class<?> type = declared.isArrayType() && !declared.getRawClass().isInstance(object)
                ? declared.getRawClass()
                : TypeIndex.classOf(object);
        types.declarations.refused.forEach((refused, remedy) -> {
            if (refused.isInstance(object)) {
                throw place.unwritable("a " + type.getSimpleName() + " cannot be saved", remedy);
            }
        });
        if (JdkContainers.hasComparator(object)) {
            throw place.unwritable(
                    "its comparator is code, which a save cannot hold",
                    "Make its items Comparable, or keep them in a list.");
        } else if (!(object instanceof Collection || object instanceof Map)
                || types.declarations.adapters.containsKey(type)) {
            return type;
        }
        Class<?> kind = object instanceof Map ? Map.class : object instanceof Set ? Set.class : List.class;
        Optional<ContainerType<?>> own = types.containerOf(type)
                // Without the declared enum, there is nothing to make one of.
                .filter(known -> (known.type() != EnumMap.class && known.type() != EnumSet.class)
                        || known.contentsOf(declared, types.mapper.getTypeFactory())
                                .get(0)
                                .isEnumType());
        return own.or(() -> TypeIndex.isJdk(type) ? types.containerOf(kind) : Optional.empty())
                .<Class<?>>map(ContainerType::type)
                .filter(declared.getRawClass()::isAssignableFrom)
                .orElseThrow(() -> place.unwritable(
                        "Kagari does not know the collection " + type.getSimpleName(),
                        "Use one of the JDK's usual ones, or give the builder a container or an adapter."));
    }

    private boolean comesBackAsTheUsual(Class<?> type, JavaType declared) {
        return types.containerOf(type).isPresent()
                && (declared.containedTypeOrUnknown(0).hasRawClass(TypeIndex.Erased.class)
                        || types.containerOf(declared.getRawClass())
                                .filter(usual -> type.isAssignableFrom(usual.type()))
                                .isPresent());
    }

    private boolean hasIdentity(Object object) {
        Class<?> type = TypeIndex.classOf(object);
        if (type.isArray()) {
            return Array.getLength(object) > 0;
        }
        return types.containerOf(type).isPresent()
                || types.declarations.adapters.containsKey(type)
                || TypeIndex.isMutableScalar(type)
                || !(type.isEnum() || TypeIndex.isJdk(type) || types.isLeaf(types.mapper.constructType(type)));
    }

    private Value inlineOrInTable(Object object, JavaType type, Place place, int depth) {
        boolean isFirst = reached.add(object);
        if (isFirst && (depth == 0 || !(shared.contains(object) || depth >= DEEPEST_INLINE))) {
            if (depth == 0) {
                numbers.put(object, 0);
            }
            return contentOf(object, type, place, depth);
        } else if (!isFirst) {
            shared.add(object);
        } else {
            table.add(new Entry(object, type, place));
            numbers.put(object, table.size());
        }
        return Value.Fields.EMPTY.with(Tags.REFERENCE, Value.of(numbers.getOrDefault(object, 0)));
    }

    private Value contentOf(Object object, JavaType type, Place place, int depth) {
        Class<?> raw = type.getRawClass();
        Declarations.Adapter<?, ?> adapter = types.declarations.adapters.get(raw);
        Optional<ContainerType<?>> container = types.containerOf(raw);
        if (adapter != null) {
            return write(adapter.toStored(object), types.mapper.constructType(adapter.stored()), place, depth + 1);
        } else if (raw.isEnum() || types.isLeaf(type)) {
            return leaf(object, place, depth);
        } else if (raw.isArray()) {
            return new Value.Items(IntStream.range(0, Array.getLength(object))
                    .mapToObj(i -> write(Array.get(object, i), type.getContentType(), place.to(i), depth + 1))
                    .collect(toImmutableList()));
        } else if (container.isPresent()) {
            return entriesOf(object, container.get(), type, place, depth);
        } else if (TypeIndex.isJdk(raw) && raw != Object.class) {
            throw place.unwritable(
                    "Kagari cannot see into a " + raw.getSimpleName(),
                    "Give the builder an adapter for it, or make the field transient.");
        } else if (types.isGdxCollection(raw)) {
            // Their fields are tables of hashes, which another launch would not find its keys in.
            throw place.unwritable(
                    "this mapper does not know the collection " + raw.getSimpleName(),
                    "GdxSaves.mapper(), from kagari-libgdx, knows libGDX's own. For one that extends them, give the builder an adapter.");
        }
        var fields = new LinkedHashMap<String, Value>();
        try {
            for (ClassModel.Property property : types.modelOf(type).properties) {
                fields.put(
                        property.name(),
                        write(property.get(object), property.type(), place.to(property.name()), depth + 1));
            }
        } catch (MappingErrors.Refusal e) {
            throw new IllegalArgumentException("Cannot write " + place + ": " + e.getMessage(), e);
        }
        return Value.fields(fields);
    }

    private Value entriesOf(Object object, ContainerType<?> container, JavaType type, Place place, int depth) {
        List<JavaType> contents = container.contentsOf(type, types.mapper.getTypeFactory());
        List<@Nullable Object> parts =
                container.type().isInstance(object) ? container.partsOf(object) : JdkContainers.partsOf(object);
        var keys = new ArrayList<Value>();
        var values = new ArrayList<Value>();
        for (int i = 0; i < parts.size(); i += contents.size()) {
            Value key = write(parts.get(i), contents.get(0), place.to(keys.size()), depth + 1);
            if (container.isMap()) {
                values.add(write(
                        parts.get(i + 1),
                        contents.get(1),
                        place.to(key instanceof Value.Text name ? name.value() : keys.size()),
                        depth + 1));
            }
            keys.add(key);
        }
        if (!container.isMap() && !(object instanceof Set)) {
            return new Value.Items(keys);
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
        if (!container.isMap()) {
            return distinct;
        } else if (!keys.stream()
                .allMatch(key -> key instanceof Value.Text name && !name.value().startsWith("@"))) {
            return Value.pairs(keys, values);
        }
        var fields = new LinkedHashMap<String, Value>();
        IntStream.range(0, keys.size()).forEach(i -> fields.put(keys.get(i).asText(), values.get(i)));
        return Value.fields(fields);
    }

    /** Two objects may be alike in every field. In the table they differ by their numbers. */
    private void keepApart(List<Object> keys, Place place) {
        List<Object> objects = keys.stream().filter(this::hasIdentity).collect(toImmutableList());
        if (!shared.addAll(objects) && objects.stream().allMatch(numbers::containsKey)) {
            throw place.unwritable(
                    "two of its keys or members have the same value, so one would be lost",
                    "Give each an ID, or use a list.");
        }
    }

    private Value leaf(Object object, Place place, int depth) {
        Value scalar = types.scalars.write(object);
        if (scalar != null) {
            return scalar;
        }
        try {
            var out = new ValueGenerator(types.mapper, depth);
            types.mapper.writeValue(out, object);
            return out.result();
        } catch (IOException | MappingErrors.Refusal e) {
            throw MappingErrors.ofWriting(place.toString(), e);
        }
    }
}
