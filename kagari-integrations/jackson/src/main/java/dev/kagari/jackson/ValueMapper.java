package dev.kagari.jackson;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Maps values to and from the game's own records. Thread-safe, and meant to be reused.
 *
 * <p>An {@code Instant} is a date and a {@code Set} a set. A map is an object if its keys all come out as text, and
 * otherwise a map. Enums, {@code BigDecimal}, {@code byte[]} and the rest of {@code java.time} are text, but for {@code
 * Year}. An empty {@code Optional} is null. A component of the type {@link Value} stays as it is. A sealed interface
 * needs {@code @JsonTypeInfo(use = NAME)}, and no list of its subtypes.
 *
 * <p>What does not fit exactly is an {@link IllegalArgumentException} that says where. So is a missing component, unless
 * it is an {@code Optional}, and a field that a record lacks, unless it is a {@linkplain #fromVariables variable}. A
 * record can keep such fields in a {@code @JsonAnySetter @JsonAnyGetter Map<String, Value>}, or drop them with
 * {@code @JsonIgnoreProperties}.
 *
 * <p>A save never names a class: class names as type IDs and components of the type {@code Class} are refused.
 */
public final class ValueMapper {
    private final ObjectMapper mapper;
    private final Map<Class<?>, List<String>> variableNames = new ConcurrentHashMap<>();

    public ValueMapper() {
        this(new ObjectMapper());
    }

    /**
     * Uses a copy of the game's mapper, with its modules, mix-ins and naming. The rules above replace its own.
     *
     * @throws IllegalArgumentException if it has default typing
     */
    public ValueMapper(ObjectMapper own) {
        mapper = StrictMapper.copyOf(own);
    }

    public Value toValue(@Nullable Object object) {
        try {
            var out = new ValueGenerator(mapper, 0);
            mapper.writeValue(out, object);
            return out.result();
        } catch (IOException | MappingErrors.Refusal e) {
            throw MappingErrors.ofWriting(object == null ? Object.class : object.getClass(), e);
        }
    }

    /** Never returns null: read what may be {@link Value#NULL} as an {@code Optional}. */
    public <T> T fromValue(Value value, Class<T> type) {
        return read(value, mapper.constructType(type));
    }

    /** The same for a generic type. */
    public <T> T fromValue(Value value, TypeReference<T> type) {
        return read(value, mapper.constructType(type));
    }

    /**
     * Sets a variable for each of the state's components, and leaves all else as it was. A variable, field or item that
     * equals the earlier one stays that very object, so a set or map that was only reordered keeps its earlier order.
     * It takes time for the whole state, however little has changed.
     */
    public Moment withVariables(Moment before, Object state) {
        List<String> names = variableNamesOf(state.getClass());
        if (!(toValue(state) instanceof Value.Fields fields
                && fields.values().keySet().equals(Set.copyOf(names)))) {
            throw new IllegalArgumentException(
                    "%s is not written as just its components, so they cannot be variables. Make it a component of a plain record."
                            .formatted(state.getClass().getSimpleName()));
        }
        Moment after = before;
        for (String name : names) {
            Value earlier = before.variables().get(name);
            Value value = fields.get(name);
            if (!value.equals(earlier)) {
                after = after.with(name, Sharing.reuse(earlier, value));
            }
        }
        return after;
    }

    /** Reads the variables that the record has components for. {@link #withVariables} keeps the others. */
    public <T> T fromVariables(Moment moment, Class<T> type) {
        var known = new LinkedHashMap<String, Value>();
        for (String name : variableNamesOf(type)) {
            Value value = moment.variables().get(name);
            if (value != null) {
                known.put(name, value);
            }
        }
        return fromValue(Value.fields(known), type);
    }

    @SuppressWarnings("TypeParameterUnusedInFormals") // Both callers derive the JavaType from T.
    private <T> T read(Value value, JavaType type) {
        try (JsonParser in = ValueTokens.of(value, mapper)) {
            T read = mapper.readValue(in, type);
            if (read == null) {
                throw MappingErrors.mismatch(in, "it is null", "Read it as an Optional.");
            }
            return read;
        } catch (IOException | MappingErrors.Refusal e) {
            throw MappingErrors.ofReading(type.getRawClass(), e);
        }
    }

    private List<String> variableNamesOf(Class<?> type) {
        if (!type.isRecord()) {
            throw new IllegalArgumentException(type.getSimpleName()
                    + " is not a record. Make it a component of one, or use toValue and fromValue.");
        }
        return variableNames.computeIfAbsent(
                type,
                first ->
                        mapper.getSerializationConfig().introspect(mapper.constructType(type)).findProperties().stream()
                                .filter(property -> WriteRules.isState(type, property))
                                .map(BeanPropertyDefinition::getName)
                                .toList());
    }
}
