package dev.kagari.jackson;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.type.ArrayType;
import com.fasterxml.jackson.databind.type.CollectionType;
import com.fasterxml.jackson.databind.type.MapType;
import dev.kagari.api.Value;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets Jackson's collections and maps read sets and maps of values, and checks that they keep every entry. */
@SuppressWarnings("serial") // Jackson's base classes are serializable, but these are never serialized.
final class Containers extends BeanDeserializerModifier {
    @Override
    public JsonDeserializer<?> modifyCollectionDeserializer(
            DeserializationConfig config, CollectionType type, BeanDescription bean, JsonDeserializer<?> usual) {
        return new Counted(usual, false);
    }

    @Override
    public JsonDeserializer<?> modifyMapDeserializer(
            DeserializationConfig config, MapType type, BeanDescription bean, JsonDeserializer<?> usual) {
        return new Counted(usual, true);
    }

    @Override
    public JsonDeserializer<?> modifyArrayDeserializer(
            DeserializationConfig config, ArrayType type, BeanDescription bean, JsonDeserializer<?> usual) {
        Class<?> item = type.getContentType().getRawClass();
        return item.isPrimitive() ? new Primitives(usual, item) : usual;
    }

    private static final class Counted extends DelegatingDeserializer {
        private final boolean isMap;

        Counted(JsonDeserializer<?> usual, boolean isMap) {
            super(usual);
            this.isMap = isMap;
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> usual) {
            return new Counted(usual, isMap);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            Value saved = ValueTokens.read(in);
            Value plain = isMap ? asFields(saved) : asItems(saved);
            if (plain == null) {
                throw MappingErrors.mismatch(
                        in,
                        MappingErrors.show(saved) + " is not a " + (isMap ? "map" : "list or set"),
                        MappingErrors.MIGRATE);
            }
            try (JsonParser entries = ValueTokens.of(plain, in.getCodec())) {
                Object read = super.deserialize(entries, context);
                int expected = isMap
                        ? plain.asFields().values().size()
                        : plain.asItems().values().size();
                int kept = isMap ? ((Map<?, ?>) read).size() : ((Collection<?>) read).size();
                if (kept < expected) {
                    throw MappingErrors.mismatch(
                            in,
                            String.format("only %s of its %s entries would be kept", kept, expected),
                            MappingErrors.MIGRATE);
                }
                return read;
            }
        }

        private static @Nullable Value asItems(Value saved) {
            if (saved instanceof Value.Members set) {
                return new Value.Items(List.copyOf(set.values()));
            }
            return saved instanceof Value.Items ? saved : null;
        }

        private static @Nullable Value asFields(Value saved) throws IOException {
            var named = new LinkedHashMap<String, Value>();
            if (saved instanceof Value.Pairs map) {
                for (Map.Entry<Value, Value> entry : map.values().entrySet()) {
                    named.put(MapKeys.toName(entry.getKey()), entry.getValue());
                }
            } else if (saved instanceof Value.Fields object) {
                for (Map.Entry<String, Value> field : object.values().entrySet()) {
                    named.put(MapKeys.toName(Value.of(field.getKey())), field.getValue());
                }
            } else {
                return null;
            }
            return Value.fields(named);
        }
    }

    /** Jackson's arrays of primitives would pass by the exact readers of their items. */
    private static final class Primitives extends DelegatingDeserializer {
        private final Class<?> item;

        Primitives(JsonDeserializer<?> usual, Class<?> item) {
            super(usual);
            this.item = item;
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> usual) {
            return new Primitives(usual, item);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            if (in.hasToken(JsonToken.VALUE_STRING) && (item == byte.class || item == char.class)) {
                return super.deserialize(in, context);
            }
            List<?> items = context.readValue(in, context.getTypeFactory().constructCollectionType(List.class, item));
            Object array = Array.newInstance(item, items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i));
            }
            return array;
        }
    }
}
