package dev.kagari.jackson;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategy;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedClassResolver;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.kagari.api.Value;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The stored fields of a class or a record, as Jackson's annotations and naming have them, and the way to make one. */
final class ClassModel {

    /** A stored field. */
    record Property(int position, String name, JavaType type, Field field) {
        @Nullable
        Object get(Object owner) {
            try {
                return field.get(owner);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }

        /** Whether it is a number or a flag that {@link #primitiveOf} reads. */
        boolean isPrimitive() {
            return field.getType().isPrimitive() && field.getType() != char.class;
        }

        /** Gives {@code before} itself if that is the value. */
        Value primitiveOf(Object owner, @Nullable Value before) {
            Class<?> kind = field.getType();
            try {
                if (kind == boolean.class) {
                    boolean flag = field.getBoolean(owner);
                    return before instanceof Value.Bool same && same.value() == flag ? same : Value.of(flag);
                } else if (kind == float.class || kind == double.class) {
                    double real = field.getDouble(owner);
                    return before instanceof Value.Real same && Double.compare(same.value(), real) == 0
                            ? same
                            : Value.of(real);
                }
                long whole = field.getLong(owner);
                return before instanceof Value.Int same && same.value() == whole ? same : Value.of(whole);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    final Class<?> type;
    final List<Property> properties = new ArrayList<>();

    /** The properties by their names and their aliases. */
    final Map<String, Property> byName = new HashMap<>();

    /** Jackson's other properties, by which a bean may have been stored. One with no setter was derived from the rest. */
    final Map<String, Optional<AnnotatedMethod>> accessors = new HashMap<>();

    final JsonIgnoreProperties.Value ignored;
    /** An object with the names of the properties, which all the values of this class share. */
    final Value.Fields shape;

    private final Map<String, Value.Fields> taggedShapes = new ConcurrentHashMap<>();
    private final Set<String> ownNames;
    /** The same names, as the objects of the last load share them. Threads may race to set it. */
    private @Nullable Set<String> loadedNames;

    private final Callable<Object> instantiator;
    private volatile @Nullable Constructor<?> canonical;

    /** Throws {@link MappingErrors.Refusal} if the class cannot be stored. */
    ClassModel(JavaType declared, ObjectMapper mapper) {
        type = declared.getRawClass();
        SerializationConfig config = mapper.getSerializationConfig();
        AnnotatedClass annotated = AnnotatedClassResolver.resolve(config, declared, config);
        ignored = requireNonNullElse(
                config.getDefaultPropertyIgnorals(type, annotated), JsonIgnoreProperties.Value.empty());
        var annotations = new HashMap<Field, AnnotatedField>();
        annotated.fields().forEach(field -> annotations.put(field.getAnnotated(), field));
        try {
            addFields(declared, type, annotations, config);
            instantiator = instantiator();
        } catch (IllegalArgumentException e) {
            throw new MappingErrors.Refusal(
                    "the fields of " + type.getSimpleName() + " are out of reach",
                    "Open its package to com.fasterxml.jackson.databind, give the mapper an adapter for it, or make the field transient.");
        }
        for (AnnotatedMethod method : annotated.memberMethods()) {
            addAccessor(method, config);
        }
        var names = new LinkedHashMap<String, Value>();
        properties.forEach(property -> names.put(property.name, Value.NULL));
        shape = Value.fields(names);
        ownNames = shape.values().keySet();
    }

    Value.Fields taggedShape(String tag) {
        Value.Fields known = taggedShapes.get(tag);
        return known != null ? known : taggedShapes.computeIfAbsent(tag, last -> shape.with(last, Value.NULL));
    }

    /** Whether a value has just the properties, in their order. */
    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    boolean isShapeOf(Value value) {
        if (!(value instanceof Value.Fields fields)) {
            return false;
        }
        Set<String> names = fields.values().keySet();
        if (names == ownNames || names == loadedNames) {
            return true;
        }
        boolean isSame = haveSameNames(fields, shape);
        loadedNames = isSame ? names : loadedNames;
        return isSame;
    }

    /** The value of each property, in their order; none unless it has them all. */
    List<Value> valuesOf(Value.Fields fields) {
        if (isShapeOf(fields)) {
            return List.copyOf(fields.values().values());
        }
        return fields.values().keySet().containsAll(shape.values().keySet())
                ? properties.stream().map(property -> fields.get(property.name)).collect(toImmutableList())
                : List.of();
    }

    @SuppressWarnings("ReferenceEquality") // Like objects mostly share their names.
    static boolean haveSameNames(Value.Fields one, Value.Fields other) {
        Set<String> ours = one.values().keySet();
        Set<String> theirs = other.values().keySet();
        if (ours == theirs || ours.size() != theirs.size()) {
            return ours == theirs;
        }
        Iterator<String> next = theirs.iterator();
        for (String name : ours) {
            if (!name.equals(next.next())) {
                return false;
            }
        }
        return true;
    }

    Object newInstance() throws Exception {
        return instantiator.call();
    }

    /** From the value of each property. */
    Object newRecord(@Nullable Object[] values) throws ReflectiveOperationException {
        Constructor<?> constructor = canonical;
        if (constructor == null) {
            constructor = Records.canonicalOf(type);
            open(constructor);
            canonical = constructor;
        }
        if (values.length == constructor.getParameterCount()) {
            return constructor.newInstance(values);
        }
        var byField = new HashMap<Field, @Nullable Object>();
        for (int i = 0; i < values.length; i++) {
            byField.put(properties.get(i).field, values[i]);
        }
        return constructor.newInstance(Records.componentsOf(type).stream()
                .map(component ->
                        byField.containsKey(component) || !component.getType().isPrimitive()
                                ? byField.get(component)
                                : ClassUtil.defaultValue(component.getType()))
                .toArray());
    }

    private void addFields(
            JavaType declared, Class<?> owner, Map<Field, AnnotatedField> annotations, SerializationConfig config) {
        if (owner.getSuperclass() != null) {
            addFields(declared, owner.getSuperclass(), annotations, config);
        }
        for (Field field : Records.isRecord(owner) ? Records.componentsOf(owner) : List.of(owner.getDeclaredFields())) {
            AnnotatedField annotated = annotations.get(field);
            if (Modifier.isStatic(field.getModifiers())
                    || Modifier.isTransient(field.getModifiers())
                    || (annotated != null && config.getAnnotationIntrospector().hasIgnoreMarker(annotated))) {
                continue;
            }
            String name = annotated == null ? field.getName() : nameOf(annotated, config);
            if (!ignored.getIgnored().contains(name)) {
                open(field);
                // A field may hide one of the class that it extends.
                while (byName.containsKey(name)) {
                    name += "'";
                }
                var property = new Property(
                        properties.size(),
                        name,
                        config.getTypeFactory()
                                .resolveMemberType(
                                        field.getGenericType(),
                                        requireNonNull(declared.findSuperType(owner))
                                                .getBindings()),
                        field);
                properties.add(property);
                byName.put(name, property);
                JsonAlias aliases = annotated == null ? null : annotated.getAnnotation(JsonAlias.class);
                Arrays.stream(aliases == null ? new String[0] : aliases.value())
                        .forEach(alias -> byName.putIfAbsent(alias, property));
            }
        }
    }

    private static String nameOf(AnnotatedField field, SerializationConfig config) {
        JsonProperty given = field.getAnnotation(JsonProperty.class);
        PropertyNamingStrategy naming = config.getPropertyNamingStrategy();
        if (given != null && !given.value().isEmpty()) {
            return given.value();
        }
        return naming == null ? field.getName() : naming.nameForField(config, field, field.getName());
    }

    private void addAccessor(AnnotatedMethod method, SerializationConfig config) {
        String prefix =
                method.getParameterCount() == 1 ? "set" : method.getName().startsWith("is") ? "is" : "get";
        if (method.getParameterCount() > 1 || !method.getName().startsWith(prefix) || Records.isRecord(type)) {
            return;
        }
        var naming = config.getAccessorNaming()
                .forPOJO(config, AnnotatedClassResolver.resolveWithoutSuperTypes(config, type));
        String implied =
                naming.findNameForMutator(method, "set" + method.getName().substring(prefix.length()));
        JsonProperty given = method.getAnnotation(JsonProperty.class);
        PropertyNamingStrategy strategy = config.getPropertyNamingStrategy();
        if (implied != null) {
            String name = given != null && !given.value().isEmpty()
                    ? given.value()
                    : strategy == null ? implied : strategy.nameForSetterMethod(config, method, implied);
            Optional.ofNullable(byName.get(implied)).ifPresent(property -> byName.putIfAbsent(name, property));
            accessors.merge(
                    name,
                    Optional.of(method).filter(setter -> prefix.equals("set")),
                    (one, other) -> one.or(() -> other));
        }
    }

    /** A constructor without parameters gives new and transient fields their first values. */
    private Callable<Object> instantiator() {
        for (Field field : type.getDeclaredFields()) {
            // Kotlin's object, of which there must stay only one.
            if (field.getName().equals("INSTANCE")
                    && field.getType() == type
                    && Arrays.stream(type.getAnnotations())
                            .anyMatch(annotation ->
                                    annotation.annotationType().getName().equals("kotlin.Metadata"))) {
                open(field);
                return () -> field.get(null);
            }
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) {
                open(constructor);
                Object[] none = {};
                return () -> constructor.newInstance(none);
            }
        }
        return Allocator.of(type);
    }

    /** Through Jackson, to which a game's module opens its packages. */
    private static void open(Member member) {
        ClassUtil.checkAndFixAccess(member, true);
    }
}
