package dev.kagari.jackson;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.util.LinkedHashSet;
import java.util.Set;

/** Sets up a mapper that guesses nothing and drops nothing. */
final class StrictMapper {
    private StrictMapper() {}

    static ObjectMapper copyOf(ObjectMapper own, Scalars scalars) {
        ClassNames.refuseDefaultTyping(own);
        ObjectMapper mapper = own.copy();
        var module = new SimpleModule() {
            private static final long serialVersionUID = 1L;

            @Override
            public void setupModule(SetupContext context) {
                super.setupModule(context);
                context.insertAnnotationIntrospector(new RecordRules());
                context.addBeanSerializerModifier(new WriteRules(mapper));
                context.addBeanDeserializerModifier(new Containers());
                context.addKeySerializers(new MapKeys.Writers());
                context.addKeyDeserializers((type, config, bean) -> MapKeys.readerOf(type));
            }
        };
        module.addAbstractTypeMapping(Set.class, LinkedHashSet.class);
        scalars.addTo(module);
        ClassNames.refuseIn(mapper, module);
        mapper.registerModules(new Jdk8Module(), module)
                .enable(
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                        DeserializationFeature.FAIL_ON_INVALID_SUBTYPE,
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
                        DeserializationFeature.WRAP_EXCEPTIONS)
                .disable(
                        DeserializationFeature.ACCEPT_FLOAT_AS_INT,
                        DeserializationFeature.ACCEPT_EMPTY_ARRAY_AS_NULL_OBJECT,
                        DeserializationFeature.ACCEPT_EMPTY_STRING_AS_NULL_OBJECT,
                        DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL,
                        DeserializationFeature.UNWRAP_ROOT_VALUE)
                .enable(SerializationFeature.WRAP_EXCEPTIONS)
                .disable(
                        SerializationFeature.WRAP_ROOT_VALUE,
                        SerializationFeature.WRITE_ENUMS_USING_INDEX,
                        SerializationFeature.WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED);
        mapper.setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY);
        mapper.coercionConfigDefaults().setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail);
        return mapper;
    }
}
