package dev.kagari.jackson;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedClassResolver;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names by which a value may say which subtype of its declared type it is. It can name no other class. */
final class Subtypes {
    private static final List<Class<?>> BUILT_IN = List.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            Instant.class,
            Duration.class,
            UUID.class);

    /** The field that holds the name. */
    final String tag;

    /** Whether the game's annotation asks for a name even on the declared type itself. */
    final boolean isAlwaysTagged;

    private final Map<String, Class<?>> byName = new TreeMap<>();
    private final Map<Class<?>, String> names = new HashMap<>();

    /** Throws {@link MappingErrors.Refusal} if two have one name. */
    Subtypes(Class<?> base, Declarations declarations, ObjectMapper mapper) {
        SerializationConfig config = mapper.getSerializationConfig();
        AnnotatedClass annotated = AnnotatedClassResolver.resolve(config, mapper.constructType(base), config);
        JsonTypeInfo info = annotated.getAnnotation(JsonTypeInfo.class);
        isAlwaysTagged = info != null && info.use() != JsonTypeInfo.Id.NONE;
        tag = info == null || info.property().isEmpty() ? Tags.TYPE : info.property();
        declarations.subtypes.forEach((name, type) -> add(base, name, type));
        for (NamedType subtype : mapper.getSubtypeResolver().collectAndResolveSubtypesByClass(config, annotated)) {
            Class<?> type = subtype.getType();
            // Without its package, as Jackson names it.
            String usual = info != null && info.use() == JsonTypeInfo.Id.NAME
                    ? type.getName().substring(type.getName().lastIndexOf('.') + 1)
                    : type.getSimpleName();
            if (!names.containsKey(type) && (type != base || isAlwaysTagged)) {
                add(base, subtype.hasName() ? subtype.getName() : usual, type);
            }
        }
        Stream.concat(BUILT_IN.stream(), declarations.containers.stream().map(ContainerType::type))
                .filter(type -> !byName.containsKey(type.getSimpleName()))
                .forEach(type -> add(base, type.getSimpleName(), type));
    }

    @Nullable
    String nameOf(Class<?> type) {
        return names.get(type);
    }

    @Nullable
    Class<?> named(String name) {
        return byName.get(name);
    }

    Collection<Class<?>> all() {
        return byName.values();
    }

    private void add(Class<?> base, String name, Class<?> type) {
        if (base.isAssignableFrom(type)) {
            Class<?> other = byName.put(name, type);
            if (other != null && other != type) {
                throw new MappingErrors.Refusal(
                        String.format("two subtypes of %s are named \"%s\"", base.getSimpleName(), name),
                        "Give one another name with the builder's subtype.");
            }
            names.put(type, name);
        }
    }
}
