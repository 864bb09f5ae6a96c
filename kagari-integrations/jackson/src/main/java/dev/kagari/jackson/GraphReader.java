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
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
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

    /** Stands for a field that the value lacks. */
    private static final Object ABSENT = new Object();

    /** A record cannot be made yet, because it is in a cycle. What holds it is filled in again later. */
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
    Object read(Value value, JavaType given) {
        MappedType declared = types.mapped(given);
        Value top = value;
        if (!declared.isLeaf && Tags.find(value, Tags.TABLE) instanceof Value.Items rest) {
            top = Tags.without(value, Tags.TABLE);
            table.add(top);
            table.addAll(rest.values());
        }
        var place = new Place(declared.raw);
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

    private @Nullable Object read(Value value, MappedType declared, Place place, int depth) {
        if (declared.isFlatRecord && declared.model().isShapeOf(value)) {
            return record(value, declared, place, depth);
        } else if (declared.isPlainValue) {
            return leaf(value, declared, place);
        } else if (declared.raw == Optional.class) {
            return Optional.ofNullable(orNull(read(value, declared.contents().get(0), place, depth)));
        } else if (value instanceof Value.Null) {
            return null;
        }
        try {
            return readTyped(value, declared, place, depth);
        } catch (MappingErrors.Refusal e) {
            throw new IllegalArgumentException("Cannot read " + place + ": " + e.getMessage(), e);
        }
    }

    private @Nullable Object readTyped(Value value, MappedType declared, Place place, int depth) {
        Subtypes subtypes = declared.subtypes();
        Class<?> type = declared.container == null ? declared.raw : declared.container.type();
        Value content = value;
        boolean isTagless =
                declared.hasShapeOf(value) && !declared.model().byName.containsKey(subtypes.tag);
        if (!isTagless && Tags.find(value, subtypes.tag) instanceof Value.Text saved) {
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
            content = requireNonNull(declared.narrowedTo(type).untagged(value, subtypes.tag, saved));
        }
        MappedType actual = declared.narrowedTo(type);
        if (!isTagless && Tags.find(content, Tags.REFERENCE) instanceof Value.Int number) {
            return referredTo(number.value(), actual, place, depth);
        }
        return make(content, actual, place, depth, depth == 0 && !table.isEmpty() ? 0 : -1);
    }

    private @Nullable Object referredTo(long number, MappedType type, Place place, int depth) {
        Object known = objects.get((int) number);
        if (number < 0 || number >= table.size() || (known != null && !type.raw.isInstance(known))) {
            throw place.unreadable("it refers to no " + type.raw.getSimpleName(), MappingErrors.MIGRATE);
        } else if (known == null && unfinished.contains((int) number)) {
            throw new NotYet();
        } else if (known == null) {
            return make(table.get((int) number), type, place, depth, (int) number);
        }
        unfinishedUses += unfinished.contains((int) number) ? 1 : 0;
        return known;
    }

    /** {@code number} is -1 for what is not in the table. */
    private @Nullable Object make(Value content, MappedType type, Place place, int depth, int number) {
        Class<?> raw = type.raw;
        if (depth > 2 * Limits.DEPTH) {
            throw place.unreadable("it is nested too deeply", MappingErrors.MIGRATE);
        } else if (raw.isEnum()) {
            return constant(content, type, place);
        } else if (type.isLeaf) {
            Object scalar = leaf(content, type, place);
            remember(number, scalar);
            return scalar;
        }
        if (number >= 0) {
            unfinished.add(number);
        }
        Declarations.Adapter<?, ?> adapter = type.adapter;
        if (adapter != null || type.isRecord) {
            prepared = null;
            try {
                Object made = adapter == null
                        ? record(content, type, place, depth)
                        : adapter.fromStored(
                                requireNonNull(read(content, type.contents().get(0), place, depth + 1)));
                remember(number, made);
                return made;
            } finally {
                unfinished.remove(number);
            }
        }
        ContainerType<?> container = type.container;
        Object ready = prepared;
        prepared = null;
        // It may have views, or settings that no save holds.
        Object object = ready != null
                        && container != null
                        && ready.getClass() == raw
                        && container.partsOf(ready).isEmpty()
                ? ready
                : empty(content, type, container, place);
        remember(number, object);
        if (!types.declarations.hooks.isEmpty()) {
            addHooks(object);
        }
        // Only a table's references can hold up a container's entries.
        if ((container != null || raw.isArray()) && !table.isEmpty()) {
            incomplete.add(object);
        }
        if (number > 0 && depth > (container == null && !raw.isArray() ? DEEPEST_OBJECT : DEEPEST_CONTAINER)) {
            unfinishedUses++;
            fillings.add(() -> fill(object, content, type, place, 1));
        } else {
            int before = unfinishedUses;
            fill(object, content, type, place, depth + 1);
            if (number >= 0 && unfinishedUses == before) {
                unfinished.remove(number);
            }
        }
        return object;
    }

    private void addHooks(Object object) {
        types.declarations.hooks.forEach((owner, hook) -> {
            if (owner.isInstance(object)) {
                hooks.add(() -> hook.accept(object));
            }
        });
    }

    private void remember(int number, @Nullable Object object) {
        if (number >= 0) {
            objects.put(number, object);
        }
    }

    private Object empty(Value content, MappedType type, @Nullable ContainerType<?> container, Place place) {
        Class<?> raw = type.raw;
        if (raw.isArray()) {
            return Array.newInstance(
                    raw.getComponentType(), partsOf(content, false, place).size());
        } else if (container != null) {
            return container.create().apply(type.contents().get(0).raw);
        } else if (type.type.isAbstract()
                || (TypeIndex.isJdk(raw) && !(raw == Object.class && content.equals(Value.Fields.EMPTY)))) {
            throw place.unreadable(
                    raw.getSimpleName() + " does not say what to read it as",
                    "Use an exact type or Value, and a TypeReference for a generic type.");
        }
        return calling(place, type.model()::newInstance);
    }

    private void complete(Object container) {
        if (!incomplete.isEmpty()) {
            incomplete.remove(container);
        }
    }

    private void fill(Object object, Value content, MappedType type, Place place, int depth) {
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

    private void fillNow(Object object, Value content, MappedType type, Place place, int depth) {
        ContainerType<?> container = type.container;
        if (type.raw.isArray()) {
            List<Value> items = partsOf(content, false, place);
            for (int i = 0; i < items.size(); i++) {
                Array.set(object, i, orNull(read(items.get(i), type.contents().get(0), place.to(i), depth)));
            }
            complete(object);
        } else if (container != null && object.getClass() == ArrayList.class && table.isEmpty()) {
            // Nothing can hold its items up.
            List<Value> items = partsOf(content, false, place);
            for (int i = 0; i < items.size(); i++) {
                Object item = read(items.get(i), type.contents().get(0), place.to(i), depth);
                if (item != REMOVED) {
                    container.addTo(object, Collections.singletonList(item));
                }
            }
        } else if (container != null) {
            fillContainer(object, container, partsOf(content, container.isMap(), place), type, place, depth);
        } else {
            @Nullable Object[] values = absent(type);
            try {
                readFields(content, type, object, place, depth, values);
            } finally {
                setFields(object, type.model(), values, place);
            }
        }
    }

    private static @Nullable Object[] absent(MappedType type) {
        @Nullable Object[] values = new Object[type.model().properties.size()];
        Arrays.fill(values, ABSENT);
        return values;
    }

    private static void setFields(Object object, ClassModel model, @Nullable Object[] values, Place place) {
        calling(place, () -> {
            for (int i = 0; i < values.length; i++) {
                if (values[i] != ABSENT) {
                    model.properties.get(i).field().set(object, values[i]);
                }
            }
            return object;
        });
    }

    private void fillContainer(
            Object object, ContainerType<?> container, List<Value> parts, MappedType type, Place place, int depth) {
        List<MappedType> contents = type.contents();
        List<List<@Nullable Object>> entries = new ArrayList<>();
        boolean mustWait = false;
        for (int i = 0; i < parts.size(); i += contents.size()) {
            int before = unfinishedUses;
            Place at = place.to(
                    container.isMap() && parts.get(i) instanceof Value.Text name ? name.value() : i / contents.size());
            List<@Nullable Object> entry = new ArrayList<>(contents.size());
            entry.add(read(parts.get(i), contents.get(0), at, depth));
            mustWait |= unfinishedUses != before && !(object instanceof List);
            if (container.isMap()) {
                entry.add(read(parts.get(i + 1), contents.get(1), at, depth));
            }
            if (entry.get(0) != REMOVED && entry.get(entry.size() - 1) != REMOVED) {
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
            complete(object);
            int kept = object instanceof Collection<?> items
                    ? items.size()
                    : container.partsOf(object).size() / contents.size();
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

    private Object record(Value content, MappedType type, Place place, int depth) {
        ClassModel model = type.model();
        @Nullable Object[] values = absent(type);
        readFields(content, type, null, place, depth + 1, values);
        for (ClassModel.Property property : model.properties) {
            if (values[property.position()] == ABSENT) {
                throw place.to(property.name())
                        .unreadable("it is missing", "Give the builder an addedField, or make it an Optional.");
            }
        }
        Object made = calling(place, () -> model.newRecord(values));
        for (int i = 0; i < values.length && !incomplete.isEmpty(); i++) {
            // Its constructor has copied a container that is still empty.
            if (incomplete.contains(values[i]) && model.properties.get(i).get(made) != values[i]) {
                throw new NotYet();
            }
        }
        return made;
    }

    /** Fills in the value of each property that is found. {@code object} is null for a record. */
    private void readFields(
            Value content,
            MappedType type,
            @Nullable Object object,
            Place place,
            int depth,
            @Nullable Object[] values) {
        ClassModel model = type.model();
        if (!(content instanceof Value.Fields fields)) {
            throw place.unreadable(
                    MappingErrors.show(content) + " is not a " + model.type.getSimpleName(), MappingErrors.MIGRATE);
        }
        boolean isUnchanged = model.isShapeOf(fields);
        List<Value> inOrder = List.copyOf(fields.values().values());
        NotYet postponed = null;
        Iterator<String> names = isUnchanged
                ? Collections.emptyIterator()
                : fields.values().keySet().iterator();
        for (int position = 0; position < inOrder.size(); position++) {
            String saved = isUnchanged ? model.properties.get(position).name() : names.next();
            String name = isUnchanged || model.byName.containsKey(saved)
                    ? saved
                    : types.declarations.current(model.type, saved);
            ClassModel.Property property = isUnchanged ? model.properties.get(position) : model.byName.get(name);
            Value value = inOrder.get(position);
            if (property != null) {
                prepared = object != null && Modifier.isFinal(property.field().getModifiers())
                        ? property.get(object)
                        : null;
                MappedType declared = type.contents().get(property.position());
                Object scalar = scalar(value, declared);
                try {
                    values[property.position()] =
                            scalar != null ? scalar : orNull(read(value, declared, place.to(saved), depth));
                } catch (NotYet e) {
                    postponed = e;
                }
                prepared = null;
            } else if (name != null) {
                readOther(value, name, model, object, place.to(saved), depth);
            }
        }
        if (postponed != null) {
            throw postponed;
        } else if (!isUnchanged) {
            addMissing(model, object, values);
        }
    }

    /** A saved field that is no property. */
    private void readOther(
            Value value, String name, ClassModel model, @Nullable Object object, Place place, int depth) {
        if (object != null && model.accessors.containsKey(name)) {
            requireNonNull(model.accessors.get(name))
                    .ifPresent(setter -> calling(place, () -> {
                        setter.fixAccess(true);
                        setter.callOnWith(
                                object, orNull(read(value, types.mapped(setter.getParameterType(0)), place, depth)));
                        return object;
                    }));
        } else if (!model.ignored.getIgnoreUnknown()
                && !model.ignored.getIgnored().contains(name)) {
            throw place.unreadable(
                    model.type.getSimpleName() + " has no such field",
                    "Tell the builder with renamedField or removedField.");
        }
    }

    private void addMissing(ClassModel model, @Nullable Object object, @Nullable Object[] values) {
        for (ClassModel.Property property : model.properties) {
            if (values[property.position()] == ABSENT) {
                Supplier<?> added = types.declarations.added.get(
                        new Declarations.Member(property.field().getDeclaringClass(), property.name()));
                if (added != null) {
                    values[property.position()] = added.get();
                } else if (property.type().hasRawClass(Optional.class)
                        && (object == null || property.get(object) == null)) {
                    values[property.position()] = Optional.empty();
                }
            }
        }
    }

    private @Nullable Object constant(Value content, MappedType type, Place place) {
        String name = content instanceof Value.Text saved ? types.declarations.current(type.raw, saved.value()) : "";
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

    private @Nullable Object leaf(Value value, MappedType type, Place place) {
        Object known = type.raw.isEnum() ? type.readConstants.get(value) : scalar(value, type);
        if (known != null) {
            return known;
        }
        try (JsonParser in = ValueTokens.of(value, types.mapper)) {
            Object read = types.mapper.readValue(in, type.type);
            if (read instanceof Enum<?> constant && value.equals(Value.of(constant.name()))) {
                type.readConstants.put(value, read);
            }
            return read;
        } catch (IOException | MappingErrors.Refusal e) {
            throw MappingErrors.ofReading(place.toString(), e);
        }
    }

    /** Null unless the type is a scalar and the value fits. Jackson then says what is wrong. */
    private static @Nullable Object scalar(Value value, MappedType type) {
        try {
            return type.scalarReader == null ? null : type.scalarReader.apply(value);
        } catch (RuntimeException misfit) {
            return null;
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
