package dev.kagari.jackson;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.ser.Serializers;
import dev.kagari.api.Value;
import dev.kagari.json.ValueJson;
import java.io.IOException;

/** Maps a map's keys as it does any other value. Jackson knows only names, so on the way in a key is disguised as one. */
final class MapKeys {
    /** A noncharacter, before the JSON of a key that is not plain text. */
    private static final String DISGUISED = "\uFFFF";

    private MapKeys() {}

    static String toName(Value key) throws IOException {
        return key instanceof Value.Text text && !text.value().startsWith(DISGUISED)
                ? text.value()
                : DISGUISED + new String(ValueJson.TAGGED.toBytes(key), UTF_8);
    }

    static String show(String name) {
        return name.startsWith(DISGUISED) ? "[" + name.substring(1) + "]" : "." + name;
    }

    static KeyDeserializer readerOf(JavaType type) {
        return new KeyDeserializer() {
            @Override
            public Object deserializeKey(String name, DeserializationContext context) throws IOException {
                Value key = name.startsWith(DISGUISED) ? ValueJson.TAGGED.parse(name.substring(1)) : Value.of(name);
                try (JsonParser in = ValueTokens.of(key, context.getParser().getCodec())) {
                    return context.readValue(in, type);
                }
            }
        };
    }

    static final class Writers extends Serializers.Base {
        @Override
        public JsonSerializer<?> findSerializer(SerializationConfig config, JavaType type, BeanDescription bean) {
            return new JsonSerializer<Object>() {
                @Override
                public void serialize(Object key, JsonGenerator out, SerializerProvider provider) throws IOException {
                    var map = (ValueGenerator) out;
                    ValueGenerator inner = map.forKey();
                    provider.defaultSerializeValue(key, inner);
                    map.writeKey(inner.result());
                }
            };
        }
    }
}
