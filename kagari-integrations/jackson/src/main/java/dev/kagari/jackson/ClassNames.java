package dev.kagari.jackson;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.jsontype.PolymorphicTypeValidator;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.util.List;

/** Closes each way by which Jackson would load a class that a save names. */
final class ClassNames {
    private static final String USE_NAMES = "Use @JsonTypeInfo(use = NAME).";

    private static final String NO_CLASSES = "a save must not name a class";
    private static final String USE_AN_ENUM = "Use an enum.";
    private static final List<Class<?>> CLASS_TYPES = List.of(Class.class, JavaType.class);

    private ClassNames() {}

    static void refuseDefaultTyping(ObjectMapper mapper) {
        JavaType any = mapper.constructType(Object.class);
        if (mapper.getDeserializationConfig().getDefaultTyper(any) != null
                || mapper.getSerializationConfig().getDefaultTyper(any) != null) {
            throw new IllegalArgumentException(
                    "The mapper has default typing, with which a save could name any class. Turn it off. " + USE_NAMES);
        }
    }

    static void refuseIn(ObjectMapper mapper, SimpleModule module) {
        mapper.setPolymorphicTypeValidator(new NoClassIds());
        for (Class<?> type : CLASS_TYPES) {
            Scalars.refuse(module, type, NO_CLASSES, USE_AN_ENUM);
        }
    }

    static void refuseAsComponent(Class<?> type, String place) {
        if (CLASS_TYPES.contains(type)) {
            throw new MappingErrors.Refusal(place + " holds a class, and " + NO_CLASSES, USE_AN_ENUM);
        }
    }

    /** For writing, on which Jackson consults no validator. */
    static void refuseIdOn(Annotated annotated) {
        JsonTypeInfo info = annotated.getAnnotation(JsonTypeInfo.class);
        if (info != null && (info.use() == JsonTypeInfo.Id.CLASS || info.use() == JsonTypeInfo.Id.MINIMAL_CLASS)) {
            throw idRefused(annotated.getRawType());
        }
    }

    private static MappingErrors.Refusal idRefused(Class<?> type) {
        return new MappingErrors.Refusal(
                "the type ID of " + type.getSimpleName() + " is a class name, and " + NO_CLASSES, USE_NAMES);
    }

    /** Jackson asks this before it reads any class name, whichever annotation or introspector called for one. */
    private static final class NoClassIds extends PolymorphicTypeValidator.Base {
        private static final long serialVersionUID = 1L;

        @Override
        public Validity validateBaseType(MapperConfig<?> config, JavaType base) {
            throw idRefused(base.getRawClass());
        }

        @Override
        public Validity validateSubClassName(MapperConfig<?> config, JavaType base, String name) {
            return Validity.DENIED;
        }
    }
}
