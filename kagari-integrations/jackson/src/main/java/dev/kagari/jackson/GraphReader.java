package dev.kagari.jackson;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JavaType;
import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the objects that a {@link GraphWriter} took apart. Used once. */
final class GraphReader {
    /** An object that is referred to from deeper than this is filled in later, so that the stack stays short. */
    private static final int DEEPEST_OBJECT = 48;

    private static final int DEEPEST_CONTAINER = 200;

    /** What a removed subtype or constant is read as. A container leaves it out, and a field is null. */
    private static final Object REMOVED = new Object();

    /** A record cannot be made yet, because it lies in a cycle. What holds it is filled in again later. */
    private static final class NotYet extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NotYet() {
            super("a record is part of a cycle that it cannot be made in. Make it a class.", null, false, false);
        }
    }

    private final TypeIndex types;
    private final List<Value> table = new ArrayList<>();
    private final Map<Integer, @Nullable Object> objects = new HashMap<>();

    /** The numbers of those that are not filled in yet, or hold one that was not. */
    private final Set<Integer> unfinished = new HashSet<>();

    private final Queue<Runnable> fillings = new ArrayDeque<>();

    /** Of keys that could not be hashed or compared yet. */
    private final Queue<Runnable> insertions = new ArrayDeque<>();

    private final Queue<Runnable> retries = new ArrayDeque<>();
    private final List<Runnable> hooks = new ArrayList<>();
    private boolean isRetrying;

    /** The empty container that a constructor has put in the final field that is being read. */
    private @Nullable Object prepared;

    /** The containers that lack some of their entries. */
    private final Set<Object> incomplete = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Counts the times that something unfinished was handed out. */
    private int unfinishedUses;

    GraphReader(TypeIndex types) {
        this.types = types;
    }

    @Nullable
    Object read(Value value, JavaType declared) {
        Value top = value;
        if (!types.isLeaf(declared) && Tags.find(value, Tags.TABLE) instanceof Value.Items rest) {
            top = Tags.without(value, Tags.TABLE);
            table.add(top);
            table.addAll(rest.values());
        }
        var place = new Place(declared.getRawClass());
        try {
            Object root = read(top, declared, place, 0);
            drain(fillings);
            drain(insertions);
            isRetrying = true;
            List.of(retries, fillings, insertions).forEach(GraphReader::drain);
            hooks.forEach(Runnable::run);
            return orNull(root);
        } catch (NotYet e) {
            throw new IllegalArgumentException("Cannot read " + place + ": " + e.getMessage(), e);
        }
    }

    private static void drain(Queue<Runnable> work) {
        for (Runnable next = work.poll(); next != null; next = work.poll()) {
            next.run();
        }
    }

    private @Nullable Object read(Value value, JavaType declared, Place place, int depth) {
        if (types.isLeaf(declared) && !TypeIndex.isMutableScalar(declared.getRawClass())) {
            return leaf(value, declared, place);
        } else if (declared.hasRawClass(Optional.class)) {
            return Optional.ofNullable(orNull(read(value, declared.containedTypeOrUnknown(0), place, depth)));
        } else if (value instanceof Value.Null) {
            return null;
        }
        try {
            return readTyped(value, declared, place, depth);
        } catch (MappingErrors.Refusal e) {
            throw new IllegalArgumentException("Cannot read " + place + ": " + e.getMessage(), e);
        }
    }

    private @Nullable Object readTyped(Value value, JavaType declared, Place place, int depth) {
        Subtypes subtypes = types.subtypesOf(declared.getRawClass());
        Class<?> type = types.containerOf(declared.getRawClass())
                .<Class<?>>map(ContainerType::type)
                .orElse(declared.getRawClass());
        Value content = value;
        if (Tags.find(value, subtypes.tag) instanceof Value.Text saved) {
            String name = subtypes.named(saved.value()) != null
                    ? saved.value()
                    : types.declarations.currentSubtype(saved.value());
            if (name == null) {
                return REMOVED;
            }
            Class<?> named = subtypes.named(name);
            if (named == null && !name.equals(type.getSimpleName())) {
                throw place.unreadable(
                        String.format("%s names no subtype of %s", MappingErrors.show(saved), type.getSimpleName()),
                        "Give the builder that subtype, or tell it with renamedSubtype or removedSubtype.");
            }
            type = requireNonNullElse(named, type);
            content = Tags.without(value, subtypes.tag);
        }
        JavaType actual = types.narrowed(declared, type);
        if (Tags.find(content, Tags.REFERENCE) instanceof Value.Int number) {
            return referredTo(number.value(), actual, place, depth);
        }
        return make(content, actual, place, depth, depth == 0 && !table.isEmpty() ? 0 : -1);
    }

    private @Nullable Object referredTo(long number, JavaType type, Place place, int depth) {
        Object known = objects.get((int) number);
        if (number < 0
                || number >= table.size()
                || (known != null && !type.getRawClass().isInstance(known))) {
            throw place.unreadable("it refers to no " + type.getRawClass().getSimpleName(), MappingErrors.MIGRATE);
        } else if (known == null && unfinished.contains((int) number)) {
            throw new NotYet();
        } else if (known == null) {
            return make(table.get((int) number), type, place, depth, (int) number);
        }
        unfinishedUses += unfinished.contains((int) number) ? 1 : 0;
        return known;
    }

    /** {@code number} is -1 for what is not in the table. */
    private @Nullable Object make(Value content, JavaType type, Place place, int depth, int number) {
        Class<?> raw = type.getRawClass();
        if (depth > 2 * Limits.DEPTH) {
            throw place.unreadable("it is nested too deeply", MappingErrors.MIGRATE);
        } else if (raw.isEnum()) {
            return constant(content, type, place);
        } else if (types.isLeaf(type)) {
            Object scalar = leaf(content, type, place);
            objects.put(number, scalar);
            return scalar;
        }
        if (number >= 0) {
            unfinished.add(number);
        }
        Declarations.Adapter<?, ?> adapter = types.declarations.adapters.get(raw);
        if (adapter != null || Records.isRecord(raw)) {
            prepared = null;
            try {
                Object made = adapter == null
                        ? record(content, type, place, depth)
                        : adapter.fromStored(requireNonNull(
                                read(content, types.mapper.constructType(adapter.stored()), place, depth + 1)));
                objects.put(number, made);
                return made;
            } finally {
                unfinished.remove(number);
            }
        }
        ContainerType<?> container = types.containerOf(raw).orElse(null);
        Object ready = prepared;
        prepared = null;
        // It may have views, or settings that no save holds.
        Object object = ready != null
                        && container != null
                        && ready.getClass() == raw
                        && container.partsOf(ready).isEmpty()
                ? ready
                : empty(content, type, container, place);
        objects.put(number, object);
        types.declarations.hooks.forEach((owner, hook) -> {
            if (owner.isInstance(object)) {
                hooks.add(() -> hook.accept(object));
            }
        });
        if (container != null || raw.isArray()) {
            incomplete.add(object);
        }
        if (number > 0 && depth > (container == null && !raw.isArray() ? DEEPEST_OBJECT : DEEPEST_CONTAINER)) {
            unfinishedUses++;
            fillings.add(() -> fill(object, content, type, place, 1));
        } else {
            int before = unfinishedUses;
            fill(object, content, type, place, depth + 1);
            if (unfinishedUses == before) {
                unfinished.remove(number);
            }
        }
        return object;
    }

    private Object empty(Value content, JavaType type, @Nullable ContainerType<?> container, Place place) {
        Class<?> raw = type.getRawClass();
        if (raw.isArray()) {
            return Array.newInstance(
                    raw.getComponentType(), partsOf(content, false, place).size());
        } else if (container != null) {
            return container
                    .create()
                    .apply(container
                            .contentsOf(type, types.mapper.getTypeFactory())
                            .get(0)
                            .getRawClass());
        } else if (type.isAbstract()
                || (TypeIndex.isJdk(raw) && !(raw == Object.class && content.equals(Value.Fields.EMPTY)))) {
            throw place.unreadable(
                    raw.getSimpleName() + " does not say what to read it as",
                    "Use an exact type or Value, and a TypeReference for a generic type.");
        }
        return calling(place, types.modelOf(type)::newInstance);
    }

    private void fill(Object object, Value content, JavaType type, Place place, int depth) {
        try {
            fillNow(object, content, type, place, depth);
        } catch (NotYet e) {
            if (isRetrying) {
                throw e;
            }
            unfinishedUses++;
            retries.add(() -> fillNow(object, content, type, place, 1));
        }
    }

    private void fillNow(Object object, Value content, JavaType type, Place place, int depth) {
        Optional<ContainerType<?>> container = types.containerOf(type.getRawClass());
        if (type.isArrayType()) {
            List<Value> items = partsOf(content, false, place);
            for (int i = 0; i < items.size(); i++) {
                Array.set(object, i, orNull(read(items.get(i), type.getContentType(), place.to(i), depth)));
            }
            incomplete.remove(object);
        } else if (container.isPresent()) {
            fillContainer(
                    object, container.get(), partsOf(content, container.get().isMap(), place), type, place, depth);
        } else {
            var values = new LinkedHashMap<ClassModel.Property, @Nullable Object>();
            try {
                readFields(content, types.modelOf(type), object, place, depth, values);
            } finally {
                values.forEach((property, value) -> calling(place, () -> {
                    property.field().set(object, value);
                    return object;
                }));
            }
        }
    }

    private void fillContainer(
            Object object, ContainerType<?> container, List<Value> parts, JavaType type, Place place, int depth) {
        List<JavaType> contents = container.contentsOf(type, types.mapper.getTypeFactory());
        List<List<@Nullable Object>> entries = new ArrayList<>();
        boolean mustWait = false;
        for (int i = 0; i < parts.size(); i += contents.size()) {
            int before = unfinishedUses;
            Place at = place.to(
                    container.isMap() && parts.get(i) instanceof Value.Text name ? name.value() : i / contents.size());
            List<@Nullable Object> entry = new ArrayList<>();
            entry.add(read(parts.get(i), contents.get(0), at, depth));
            mustWait |= unfinishedUses != before && !(object instanceof List);
            if (container.isMap()) {
                entry.add(read(parts.get(i + 1), contents.get(1), at, depth));
            }
            if (entry.stream().noneMatch(part -> part == REMOVED)) {
                entries.add(entry);
            }
        }
        Runnable insertion = () -> {
            for (List<@Nullable Object> entry : entries) {
                calling(place, () -> {
                    container.addTo(object, entry);
                    return object;
                });
            }
            incomplete.remove(object);
            int kept = container.partsOf(object).size() / contents.size();
            if (kept < entries.size()) {
                throw place.unreadable(
                        String.format("only %s of its %s entries would be kept", kept, entries.size()),
                        MappingErrors.MIGRATE);
            }
        };
        if (mustWait) {

            insertions.add(insertion);
        } else {
            insertion.run();
        }
    }

    private Object record(Value content, JavaType type, Place place, int depth) {
        ClassModel model = types.modelOf(type);
        var values = new LinkedHashMap<ClassModel.Property, @Nullable Object>();
        readFields(content, model, null, place, depth + 1, values);
        for (ClassModel.Property property : model.properties) {
            if (!values.containsKey(property)) {
                throw place.to(property.name())
                        .unreadable("it is missing", "Give the builder an addedField, or make it an Optional.");
            }
        }
        Object made = calling(place, () -> model.newRecord(values));
        values.forEach((property, value) -> {
            // Its constructor has copied a container that is still empty.
            if (incomplete.contains(value) && property.get(made) != value) {
                throw new NotYet();
            }
        });
        return made;
    }

    /** {@code object} is null for a record. */
    private void readFields(
            Value content,
            ClassModel model,
            @Nullable Object object,
            Place place,
            int depth,
            Map<ClassModel.Property, @Nullable Object> values) {
        if (!(content instanceof Value.Fields fields)) {
            throw place.unreadable(
                    MappingErrors.show(content) + " is not a " + model.type.getSimpleName(), MappingErrors.MIGRATE);
        }
        var postponed = new ArrayList<NotYet>();
        fields.values().forEach((saved, value) -> {
            String name = model.byName.containsKey(saved) ? saved : types.declarations.current(model.type, saved);
            ClassModel.Property property = model.byName.get(name);
            if (property != null) {
                prepared = object != null && Modifier.isFinal(property.field().getModifiers())
                        ? property.get(object)
                        : null;
                try {
                    values.put(property, orNull(read(value, property.type(), place.to(saved), depth)));
                } catch (NotYet e) {
                    postponed.add(e);
                }
                prepared = null;
            } else if (name != null && object != null && model.accessors.containsKey(name)) {
                requireNonNull(model.accessors.get(name))
                        .ifPresent(setter -> calling(place.to(saved), () -> {
                            setter.fixAccess(true);
                            setter.callOnWith(
                                    object, orNull(read(value, setter.getParameterType(0), place.to(saved), depth)));
                            return object;
                        }));
            } else if (name != null
                    && !model.ignored.getIgnoreUnknown()
                    && !model.ignored.getIgnored().contains(name)) {
                throw place.to(saved)
                        .unreadable(
                                model.type.getSimpleName() + " has no such field",
                                "Tell the builder with renamedField or removedField.");
            }
        });
        if (!postponed.isEmpty()) {
            throw postponed.get(0);
        }
        for (ClassModel.Property property : model.properties) {
            Supplier<?> added = values.containsKey(property)
                    ? null
                    : types.declarations.added.get(
                            new Declarations.Member(property.field().getDeclaringClass(), property.name()));
            if (added != null) {
                values.put(property, added.get());
            } else if (property.type().hasRawClass(Optional.class)
                    && (object == null || property.get(object) == null)) {
                values.putIfAbsent(property, Optional.empty());
            }
        }
    }

    private @Nullable Object constant(Value content, JavaType type, Place place) {
        String name = content instanceof Value.Text saved
                ? types.declarations.current(type.getRawClass(), saved.value())
                : "";
        return name == null ? REMOVED : leaf(name.isEmpty() ? content : Value.of(name), type, place);
    }

    /** The items, or each key and then its value. */
    private static List<Value> partsOf(Value content, boolean isMap, Place place) {
        if (!isMap && content instanceof Value.Items items) {
            return items.values();
        } else if (!isMap && content instanceof Value.Members set) {
            return List.copyOf(set.values());
        }
        var parts = new ArrayList<Value>();
        if (isMap && content instanceof Value.Fields fields) {
            fields.values().forEach((name, value) -> Collections.addAll(parts, Value.of(name), value));
        } else if (isMap && content instanceof Value.Pairs map) {
            map.values().forEach((key, value) -> Collections.addAll(parts, key, value));
        } else {
            throw place.unreadable(
                    MappingErrors.show(content) + " is not a " + (isMap ? "map" : "list or set"),
                    MappingErrors.MIGRATE);
        }
        return parts;
    }

    private @Nullable Object leaf(Value value, JavaType type, Place place) {
        Object scalar = types.scalars.read(type.getRawClass(), value);
        if (scalar != null) {
            return scalar;
        }
        try (JsonParser in = ValueTokens.of(value, types.mapper)) {
            return types.mapper.readValue(in, type);
        } catch (IOException | MappingErrors.Refusal e) {
            throw MappingErrors.ofReading(place.toString(), e);
        }
    }

    private static @Nullable Object orNull(@Nullable Object object) {
        return object == REMOVED ? null : object;
    }

    /** Runs the game's own code. */
    private static Object calling(Place place, Callable<Object> code) {
        try {
            return code.call();
        } catch (Exception e) {
            throw new IllegalArgumentException(
                    "Cannot read " + place + ": " + (e instanceof InvocationTargetException ? e.getCause() : e) + ". "
                            + MappingErrors.MIGRATE,
                    e);
        }
    }
}
