package dev.kagari.jackson;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.Stateful;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Maps values to and from the game's own objects. Thread-safe, and meant to be reused.
 *
 * <p>An object comes back as it was: every field that is not static or transient, with shared references and cycles. It
 * needs no constructor. A subtype goes by a name that the {@link Builder} is given, or by a sealed type's list, so a
 * save never names a class. What could not be read back is refused when it is written.
 *
 * <p>An {@code Instant} is a date and a {@code Set} a set. A map is an object if its keys all come out as text, and
 * otherwise a map. Enums, {@code BigDecimal}, {@code byte[]} and the rest of {@code java.time} are text, but for
 * {@code Year}. An empty {@code Optional} is null. A {@link Value} stays as it is. Immutable collections, and records that hold no mutable object, have no identity.
 *
 * <p>What does not fit exactly is an {@link IllegalArgumentException} that says where. So is a saved field that the class
 * lacks, unless it is a {@linkplain #fromVariables variable}, and a record's missing component, unless it is an {@code
 * Optional}.
 */
public final class ValueMapper {
    private final TypeIndex types;

    public ValueMapper() {
        this(new ObjectMapper());
    }

    /**
     * Uses a copy of the game's mapper, with its modules, mix-ins and naming. The rules above replace its own.
     *
     * @throws IllegalArgumentException if it has default typing
     */
    public ValueMapper(ObjectMapper own) {
        this(own, new Declarations());
    }

    private ValueMapper(ObjectMapper own, Declarations declarations) {
        types = new TypeIndex(own, declarations);
    }

    public static Builder builder() {
        return new Builder();
    }

    public Value toValue(@Nullable Object object) {
        return write(object, null);
    }

    /** The same for a value that will be read as a generic type, or as a type that it extends. */
    public <T> Value toValue(T object, TypeReference<T> type) {
        return new GraphWriter(types).write(object, types.mapper.constructType(type), null);
    }

    /** Never returns null: read what may be {@link Value#NULL} as an {@code Optional}. */
    public <T> T fromValue(Value value, Class<T> type) {
        return read(value, types.mapper.constructType(type));
    }

    /** The same for a generic type. */
    public <T> T fromValue(Value value, TypeReference<T> type) {
        return read(value, types.mapper.constructType(type));
    }

    /** An object as a part of a {@link SavedGame}. A load or an undo gives {@code restore} a new one. */
    public <T> Stateful stateful(Class<T> type, Supplier<T> current, Consumer<T> restore) {
        var last = new AtomicReference<>(Value.NULL);
        return Stateful.of(
                () -> {
                    last.set(new GraphWriter(types).write(current.get(), types.mapper.constructType(type), last.get()));
                    return last.get();
                },
                saved -> {
                    restore.accept(fromValue(saved, type));
                    last.set(saved);
                });
    }

    /**
     * Sets a variable for each of the state's fields, and leaves all else as it was. A variable, field or item that is
     * unchanged stays that very object. It takes time for the whole state, however little has changed.
     */
    @SuppressWarnings("ReferenceEquality") // What is unchanged has been reused.
    public Moment withVariables(Moment before, Object state) {
        List<String> names = modelOf(state.getClass()).properties.stream()
                .map(ClassModel.Property::name)
                .collect(toImmutableList());
        var earlierFields = new LinkedHashMap<String, Value>();
        names.forEach(name -> earlierFields.put(name, before.variables().getOrDefault(name, Value.NULL)));
        Optional.ofNullable(before.variables().get(Tags.TABLE))
                .ifPresent(table -> earlierFields.put(Tags.TABLE, table));
        if (!(write(state, Value.fields(earlierFields)) instanceof Value.Fields fields
                && fields.without(Tags.TABLE).values().keySet().equals(Set.copyOf(names)))) {
            throw new IllegalArgumentException(String.format(
                    "%s is not written as just its components, so they cannot be variables. Make it a component of a plain record.",
                    state.getClass().getSimpleName()));
        }
        boolean hasTable = fields.values().containsKey(Tags.TABLE);
        boolean ownsTable = !(before.variables().get(Tags.OWNERS) instanceof Value.Items owners)
                || owners.values().stream()
                        .anyMatch(owner -> names.contains(owner.asText())
                                || !before.variables().containsKey(owner.asText()));
        if (hasTable && !ownsTable) {
            throw new IllegalArgumentException(
                    "The moment's variables hold another object with shared references. Give each to toValue, and make it one variable.");
        }
        Moment after = hasTable || !ownsTable || !before.variables().containsKey(Tags.TABLE)
                ? before
                : before.without(Tags.TABLE).without(Tags.OWNERS);
        Value.Fields all = hasTable
                ? fields.with(
                        Tags.OWNERS,
                        new Value.Items(names.stream().map(Value::of).collect(toImmutableList())))
                : fields;
        for (Map.Entry<String, Value> field : all.values().entrySet()) {
            Value earlier = before.variables().get(field.getKey());
            Value value = field.getKey().startsWith("@") ? Sharing.reuse(earlier, field.getValue()) : field.getValue();
            after = value == earlier ? after : after.with(field.getKey(), value);
        }
        return after;
    }

    /** Reads the variables that the class has fields for. {@link #withVariables} keeps the others. */
    public <T> T fromVariables(Moment moment, Class<T> type) {
        ClassModel model = modelOf(type);
        var known = new LinkedHashMap<String, Value>();
        var unknown = new ArrayList<String>();
        moment.variables().forEach((name, value) -> {
            String now = model.byName.containsKey(name) ? name : types.declarations.current(type, name);
            ClassModel.Property property = model.byName.get(now);
            // The variable of a renamed field stays in the moment, and must not hide the new one.
            if (property != null
                    && (name.equals(property.name()) || !moment.variables().containsKey(property.name()))) {
                known.put(property.name(), value);
            } else if (name.equals(Tags.TABLE) && !types.isLeaf(types.mapper.constructType(type))) {
                known.put(name, value);
            } else if (property == null && now != null && !name.startsWith("@")) {
                unknown.add(name);
            }
        });
        for (ClassModel.Property property :
                Records.isRecord(type) || unknown.isEmpty() ? List.<ClassModel.Property>of() : model.properties) {
            if (!known.containsKey(property.name())
                    && !types.declarations.added.containsKey(
                            new Declarations.Member(property.field().getDeclaringClass(), property.name()))) {
                throw new Place(type)
                        .to(property.name())
                        .unreadable(
                                String.format(
                                        "it is missing, and may be the variable \"%.60s\" under a new name",
                                        unknown.get(0)),
                                "Tell the builder with renamedField or addedField.");
            }
        }
        return fromValue(Value.fields(known), type);
    }

    private Value write(@Nullable Object object, @Nullable Value before) {
        return new GraphWriter(types).write(object, types.mapper.constructType(TypeIndex.Erased.class), before);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Both callers derive the JavaType from T.
    private <T> T read(Value value, JavaType type) {
        Object read = new GraphReader(types).read(value, type);
        if (read == null) {
            throw new Place(type.getRawClass()).unreadable("it is null", "Read it as an Optional.");
        }
        return (T) read;
    }

    private ClassModel modelOf(Class<?> type) {
        if (TypeIndex.isJdk(type) || type.isArray() || types.containerOf(type).isPresent()) {
            throw new IllegalArgumentException(
                    type.getSimpleName()
                            + " is not a record or a class of the game's. Make it a field of one, or use toValue and fromValue.");
        }
        try {
            return types.modelOf(types.mapper.constructType(type));
        } catch (MappingErrors.Refusal e) {
            throw new IllegalArgumentException("Cannot map " + type.getSimpleName() + ": " + e.getMessage(), e);
        }
    }

    /** Tells a mapper of subtypes, and of what has changed since a released version. Keep each change for the game's whole life. */
    public static final class Builder {
        private Declarations declarations = new Declarations();
        private ObjectMapper jackson = new ObjectMapper();

        private Builder() {}

        /** As {@link ValueMapper#ValueMapper(ObjectMapper)}. */
        public Builder jackson(ObjectMapper own) {
            jackson = own;
            return this;
        }

        /** Names a class that stands where a type that it extends is declared. The class can then be renamed freely. */
        public Builder subtype(String name, Class<?> type) {
            if (declarations.subtypes.putIfAbsent(name, type) != null) {
                throw new IllegalArgumentException("Two subtypes are named \"" + name + "\". Give each its own name.");
            }
            return this;
        }

        public Builder renamedSubtype(String old, String now) {
            declarations.renamedSubtypes.put(old, now);
            return this;
        }

        /** Its objects are left out of collections and maps, and a field or an array's item that held one is null. */
        public Builder removedSubtype(String name) {
            declarations.removedSubtypes.add(name);
            return this;
        }

        public Builder renamedField(Class<?> type, String old, String now) {
            declarations.renamed.put(new Declarations.Member(type, old), now);
            return this;
        }

        public Builder removedField(Class<?> type, String name) {
            declarations.removed.add(new Declarations.Member(type, name));
            return this;
        }

        /** Gives older saves a value for a field. Without it, a class's has what a constructor without parameters gives it. */
        public Builder addedField(Class<?> type, String name, Supplier<?> value) {
            declarations.added.put(new Declarations.Member(type, name), value);
            return this;
        }

        /** Also for a constant that is removed in favour of another. */
        public Builder renamedConstant(String old, Enum<?> now) {
            return renamedField(now.getDeclaringClass(), old, now.name());
        }

        /** It is left out as a {@linkplain #removedSubtype removed subtype} is. */
        public Builder removedConstant(Class<? extends Enum<?>> type, String name) {
            return removedField(type, name);
        }

        /** Stores a class as another, such as a sprite as its name. */
        public <T, S> Builder adapter(Class<T> type, Class<S> stored, Function<T, S> write, Function<S, T> read) {
            declarations.adapters.put(type, new Declarations.Adapter<>(type, stored, write, read));
            return this;
        }

        /** Runs on each object of a class once the whole value has been read, to rebuild its transient fields. */
        public <T> Builder afterLoad(Class<T> type, Consumer<T> hook) {
            declarations.hooks.merge(type, object -> hook.accept(type.cast(object)), Consumer::andThen);
            return this;
        }

        public Builder container(ContainerType<?> container) {
            declarations.containers.add(container);
            return this;
        }

        /** Refuses to write any object of a type, with a sentence that says what to do. */
        public Builder refuse(Class<?> type, String remedy) {
            declarations.refused.put(type, remedy);
            return this;
        }

        /** The builder is then empty again. */
        public ValueMapper build() {
            var mapper = new ValueMapper(jackson, declarations);
            declarations = new Declarations();
            return mapper;
        }
    }
}
