package dev.kagari.jackson;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.AbstractDeserializer;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.ResolvableSerializer;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Sees to it that what is written can be read: a mistake should show at the first commit, not at a player's load. */
@SuppressWarnings("serial") // Jackson's base classes are serializable, but these are never serialized.
final class WriteRules extends BeanSerializerModifier {
    private final ObjectMapper mapper;

    WriteRules(ObjectMapper mapper) {
        this.mapper = mapper;
    }

    /** A record's helper, such as {@code isEmpty()}, only looks like state. */
    static boolean isState(Class<?> owner, BeanPropertyDefinition property) {
        return !Records.isRecord(owner)
                || Records.componentsOf(owner).stream()
                        .anyMatch(component -> component.getName().equals(property.getInternalName()));
    }

    @Override
    public List<BeanPropertyWriter> changeProperties(
            SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> writers) {
        Set<String> helpers = bean.findProperties().stream()
                .filter(property -> !isState(bean.getBeanClass(), property) && !property.isExplicitlyIncluded())
                .map(BeanPropertyDefinition::getName)
                .collect(Collectors.toSet());
        writers.removeIf(writer -> helpers.contains(writer.getName()));
        for (BeanPropertyWriter writer : writers) {
            if (writer.getMember() != null) {
                check(writer.getMember(), bean.getBeanClass().getSimpleName() + "." + writer.getName());
            }
        }
        return writers;
    }

    @Override
    public JsonSerializer<?> modifySerializer(
            SerializationConfig config, BeanDescription bean, JsonSerializer<?> serializer) {
        ClassNames.refuseIdOn(bean.getClassInfo());
        return serializer instanceof BeanSerializerBase fields
                        && bean.getClassAnnotations().has(JsonTypeInfo.class)
                ? new AlwaysTyped(fields)
                : serializer;
    }

    private void check(AnnotatedMember member, String place) {
        ClassNames.refuseIdOn(member);
        if (member.hasAnnotation(JsonTypeInfo.class) || member.hasAnnotation(JsonDeserialize.class)) {
            return;
        }
        if (member.getMember() instanceof Method getter) {
            requireReadable(getter.getGenericReturnType(), place);
        } else if (member.getMember() instanceof Field field) {
            requireReadable(field.getGenericType(), place);
        }
    }

    private void requireReadable(Type declared, String place) {
        if (declared instanceof ParameterizedType generic) {
            requireReadable(generic.getRawType(), place);
            Arrays.stream(generic.getActualTypeArguments()).forEach(inner -> requireReadable(inner, place));
        } else if (declared instanceof WildcardType wildcard) {
            requireReadable(wildcard.getUpperBounds()[0], place);
        } else if (declared instanceof GenericArrayType array) {
            requireReadable(array.getGenericComponentType(), place);
        } else if (declared instanceof Class<?> type && type.isArray()) {
            requireReadable(type.getComponentType(), place);
        } else if (declared instanceof Class<?> type) {
            ClassNames.refuseAsComponent(type, place);
            if (isVague(type)) {
                throw new MappingErrors.Refusal(
                        String.format(
                                "%s is declared with %s, which does not say what to read it back as",
                                place, type.getSimpleName()),
                        "Use an exact type, Value, or an interface with @JsonTypeInfo(use = NAME).");
            }
        }
    }

    private boolean isVague(Class<?> type) {
        if (type == Object.class || type == Number.class) {
            return true;
        } else if (mapper.constructType(type).isContainerType()) {
            return false;
        }
        try {
            var blueprint = (DefaultDeserializationContext) mapper.getDeserializationContext();
            return blueprint
                            .createDummyInstance(mapper.getDeserializationConfig())
                            .findRootValueDeserializer(mapper.constructType(type))
                    instanceof AbstractDeserializer;
        } catch (JsonMappingException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    /** Writes the type ID even where erasure hides the declared type, as in a bare {@code List<Shape>}. */
    private static final class AlwaysTyped extends JsonSerializer<Object>
            implements ResolvableSerializer, ContextualSerializer {
        private final BeanSerializerBase fields;

        AlwaysTyped(BeanSerializerBase fields) {
            this.fields = fields;
        }

        @Override
        public void resolve(SerializerProvider provider) throws JsonMappingException {
            fields.resolve(provider);
        }

        @Override
        public JsonSerializer<?> createContextual(SerializerProvider provider, BeanProperty property)
                throws JsonMappingException {
            JsonSerializer<?> fitted = fields.createContextual(provider, property);
            return fitted instanceof BeanSerializerBase bean ? new AlwaysTyped(bean) : fitted;
        }

        @Override
        public void serialize(Object value, JsonGenerator out, SerializerProvider provider) throws IOException {
            TypeSerializer id = provider.findTypeSerializer(provider.constructType(value.getClass()));
            if (id == null) {
                fields.serialize(value, out, provider);
            } else {
                fields.serializeWithType(value, out, provider, id);
            }
        }

        @Override
        public void serializeWithType(Object value, JsonGenerator out, SerializerProvider provider, TypeSerializer id)
                throws IOException {
            fields.serializeWithType(value, out, provider, id);
        }
    }
}
