package dev.kagari.jackson;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.fasterxml.jackson.databind.JavaType;
import dev.kagari.api.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A type, with all that mapping asks about it worked out once. Thread-safe: threads may race to fill in a field, and all
 * get the same immutable result.
 */
final class MappedType {
    final JavaType type;
    final Class<?> raw;
    /** Whether Jackson maps it whole. */
    final boolean isLeaf;
    /** Whether it is such a type, and no two fields can share one. */
    final boolean isPlainValue;

    final boolean isRecord;
    /** A record of scalars alone, which the walkers map to the same value as Jackson does, and sooner. */
    final boolean isFlatRecord;

    final Declarations.@Nullable Adapter<?, ?> adapter;
    /** For a class, its own; for an abstract type, the usual one. */
    final @Nullable ContainerType<?> container;

    final @Nullable Function<Object, Value> scalarWriter;
    final @Nullable Function<Value, ?> scalarReader;
    /** What Jackson has made of an enum's constants, and of their names. */
    final Map<Object, Value> writtenConstants = new ConcurrentHashMap<>();

    final Map<Value, Object> readConstants = new ConcurrentHashMap<>();
    /** How each class that has been met where this type is declared is written. */
    final Map<Class<?>, StoredAs> stored = new ConcurrentHashMap<>();

    @Nullable
    StoredAs lastStored;
    /** How many objects the last graph from such a root had, so that the next need not grow its tables. */
    int lastGraphSize;

    private final TypeIndex types;
    private final Map<Class<?>, MappedType> narrower = new ConcurrentHashMap<>();
    private @Nullable List<MappedType> contents;
    private @Nullable ClassModel model;
    private @Nullable Subtypes subtypes;

    MappedType(JavaType type, TypeIndex types) {
        this.type = type;
        this.types = types;
        raw = type.getRawClass();
        isLeaf = types.isLeaf(type);
        isPlainValue = isLeaf && !TypeIndex.isMutableScalar(raw);
        isRecord = Records.isRecord(raw);
        isFlatRecord = isLeaf && types.isFlatRecord(raw);
        adapter = types.declarations.adapters.get(raw);
        container = types.containerOf(raw).orElse(null);
        scalarWriter = types.scalars.writerOf(raw);
        scalarReader = types.scalars.readerOf(raw);
    }

    /** The types of its fields, of its items, of its keys and its values, or of what an adapter or an optional holds. */
    List<MappedType> contents() {
        List<MappedType> known = contents;
        if (known == null) {
            known = contents =
                    List.copyOf(findContents().stream().map(types::mapped).collect(toImmutableList()));
        }
        return known;
    }

    ClassModel model() {
        ClassModel known = model;
        if (known == null) {
            requireOpenToUs();
            known = model = types.modelOf(type);
        }
        return known;
    }

    /** Whether a value is known to have just the fields of this class. */
    boolean hasShapeOf(Value value) {
        ClassModel known = model;
        return known != null && known.isShapeOf(value);
    }

    Subtypes subtypes() {
        Subtypes known = subtypes;
        if (known == null) {
            known = subtypes = types.subtypesOf(raw);
        }
        return known;
    }

    MappedType narrowedTo(Class<?> subclass) {
        if (subclass == raw) {
            return this;
        }
        MappedType known = narrower.get(subclass);
        if (known == null) {
            known = types.mapped(types.mapper.getTypeFactory().constructSpecializedType(type, subclass, true));
            narrower.put(subclass, known);
        }
        return known;
    }

    /** {@link Tags#with}, where all the objects of this class share their names. */
    Value tagged(Value content, String tag, Value name) {
        ClassModel known = model;
        if (known == null || !known.isShapeOf(content) || known.byName.containsKey(tag)) {
            return Tags.with(content, tag, name);
        }
        var values = new ArrayList<>(content.asFields().values().values());
        values.add(name);
        return known.taggedShape(tag).withValues(values);
    }

    /** The reverse. Null if the value does not have that tag. */
    @Nullable
    Value untagged(Value value, String tag, Value name) {
        ClassModel known = model;
        if (known != null
                && !known.byName.containsKey(tag)
                && value instanceof Value.Fields fields
                && ClassModel.haveSameNames(fields, known.taggedShape(tag))) {
            List<Value> values = List.copyOf(fields.values().values());
            return values.get(values.size() - 1).equals(name)
                    ? known.shape.withValues(values.subList(0, values.size() - 1))
                    : null;
        }
        return name.equals(Tags.find(value, tag)) ? Tags.without(value, tag) : null;
    }

    private List<JavaType> findContents() {
        if (adapter != null) {
            return List.of(types.mapper.constructType(adapter.stored()));
        } else if (raw == Optional.class) {
            return List.of(type.containedTypeOrUnknown(0));
        } else if (raw.isArray()) {
            return List.of(type.getContentType());
        }
        return container != null
                ? container.contentsOf(type, types.mapper.getTypeFactory())
                : model().properties.stream().map(ClassModel.Property::type).collect(toImmutableList());
    }

    private void requireOpenToUs() {
        if (TypeIndex.isJdk(raw) && raw != Object.class) {
            throw new MappingErrors.Refusal(
                    "Kagari cannot see into a " + raw.getSimpleName(),
                    "Give the builder an adapter for it, or make the field transient.");
        } else if (TypeIndex.isGdxCollection(raw)) {
            // Their fields are tables of hashes, which another launch would not find its keys in.
            throw new MappingErrors.Refusal(
                    "this mapper does not know the collection " + raw.getSimpleName(),
                    "GdxSaves.mapper(), from kagari-libgdx, knows libGDX's own. For one that extends them, give the builder an adapter.");
        }
    }
}
