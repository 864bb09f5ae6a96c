package dev.kagari.jackson;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.std.StdDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdScalarSerializer;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.kagari.api.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The types that are one value each. Jackson's own readers would round, wrap and coerce. */
@SuppressWarnings("serial") // Jackson's base classes are serializable, but these are never serialized.
final class Scalars {
    // YearMonth.toString leaves out the sign that parse needs past the year 9999.
    private static final DateTimeFormatter YEAR_MONTH = DateTimeFormatter.ofPattern("uuuu-MM", Locale.ROOT);

    private final Map<Class<?>, Writer<?>> writers = new LinkedHashMap<>();
    private final Map<Class<?>, Reader<?>> readers = new LinkedHashMap<>();

    Scalars() {
        addPrimitives();
        addTimes();
        add(String.class, Value::of, Value::asText);
        add(BigInteger.class, Value::of, value -> exactly(value).toBigIntegerExact());
        add(BigDecimal.class, Scalars::asText, Scalars::toDecimal);
        addKind(Value.class);
        for (Class<?> kind : SealedTypes.subtypesOf(Value.class)) {
            addKind(kind.asSubclass(Value.class));
        }
    }

    /** Null unless its class is one of these. */
    @Nullable
    Value write(Object object) {
        Writer<?> writer = writers.get(object.getClass());
        return writer == null ? null : writer.toValue(object);
    }

    /** Null unless the class is one of these. */
    @Nullable
    Function<Object, Value> writerOf(Class<?> type) {
        Writer<?> writer = writers.get(type);
        return writer == null ? null : writer::toValue;
    }

    /** The same for reading. It throws if the value does not fit. */
    @Nullable
    Function<Value, ?> readerOf(Class<?> type) {
        Reader<?> reader = readers.get(type);
        return reader == null ? null : reader.read;
    }

    void addTo(SimpleModule module) {
        writers.values().forEach(module::addSerializer);
        readers.values().forEach(reader -> reader.addTo(module));
        for (Class<?> vague : List.of(Object.class, Number.class)) {
            refuseReading(
                    module,
                    vague,
                    vague.getSimpleName() + " does not say what to read it as",
                    "Use an exact type or Value, and a TypeReference for a generic type.");
        }
    }

    static <T> void refuse(SimpleModule module, Class<T> type, String cause, String remedy) {
        refuseReading(module, type, cause, remedy);
        module.addSerializer(new Writer<>(type, any -> {
            throw new MappingErrors.Refusal(cause, remedy);
        }));
    }

    private static <T> void refuseReading(SimpleModule module, Class<T> type, String cause, String remedy) {
        module.addDeserializer(type, new StdDeserializer<T>(type) {
            @Override
            public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
                throw MappingErrors.mismatch(in, cause, remedy);
            }

            @Override
            public @Nullable Object deserializeWithType(
                    JsonParser in, DeserializationContext context, TypeDeserializer id) throws IOException {
                return id.deserializeTypedFromAny(in, context);
            }
        });
    }

    private void addPrimitives() {
        addBoth(boolean.class, Boolean.class, Value::of, Value::asBoolean);
        addBoth(char.class, Character.class, Scalars::asText, Scalars::toChar);
        addBoth(
                byte.class,
                Byte.class,
                n -> Value.of(n.longValue()),
                value -> exactly(value).byteValueExact());
        addBoth(
                short.class,
                Short.class,
                n -> Value.of(n.longValue()),
                value -> exactly(value).shortValueExact());
        addBoth(
                int.class,
                Integer.class,
                n -> Value.of(n.longValue()),
                value -> value instanceof Value.Int whole
                        ? Math.toIntExact(whole.value())
                        : exactly(value).intValueExact());
        addBoth(
                long.class,
                Long.class,
                n -> Value.of(n.longValue()),
                value -> value instanceof Value.Int whole
                        ? whole.value()
                        : exactly(value).longValueExact());
        addBoth(float.class, Float.class, n -> Value.of(n.doubleValue()), Scalars::toFloat);
        addBoth(double.class, Double.class, n -> Value.of(n.doubleValue()), Scalars::toDouble);
    }

    private void addTimes() {
        add(Instant.class, Value::of, Value::asDate);
        add(Year.class, year -> Value.of(year.getValue()), value -> Year.of(value.asInt()));
        add(YearMonth.class, month -> Value.of(YEAR_MONTH.format(month)), value -> YearMonth.parse(value.asText()));
        addText(Duration.class, Duration::parse);
        addText(Period.class, Period::parse);
        addText(LocalDate.class, LocalDate::parse);
        addText(LocalTime.class, LocalTime::parse);
        addText(LocalDateTime.class, LocalDateTime::parse);
        addText(OffsetTime.class, OffsetTime::parse);
        addText(OffsetDateTime.class, OffsetDateTime::parse);
        addText(ZonedDateTime.class, ZonedDateTime::parse);
        addText(MonthDay.class, MonthDay::parse);
        addText(ZoneId.class, ZoneId::of);
        addText(ZoneOffset.class, ZoneOffset::of);
    }

    private <V extends Value> void addKind(Class<V> kind) {
        add(kind, value -> value, kind::cast);
    }

    private <T> void addText(Class<T> type, Function<String, T> parse) {
        add(type, Scalars::asText, value -> parse.apply(value.asText()));
    }

    private <T> void addBoth(Class<T> primitive, Class<T> boxed, Function<T, Value> write, Function<Value, T> read) {
        add(primitive, write, read);
        add(boxed, write, read);
    }

    private <T> void add(Class<T> type, Function<T, Value> write, Function<Value, T> read) {
        writers.put(type, new Writer<>(type, write));
        readers.put(type, new Reader<>(type, read));
    }

    private static Value asText(Object object) {
        return Value.of(object.toString());
    }

    private static BigDecimal exactly(Value number) {
        if (number instanceof Value.Real real) {
            return new BigDecimal(real.value());
        }
        return number instanceof Value.Big big ? new BigDecimal(big.value()) : BigDecimal.valueOf(number.asLong());
    }

    private static BigDecimal toDecimal(Value value) {
        if (value instanceof Value.Text text) {
            return new BigDecimal(text.value());
        }
        return value instanceof Value.Real real ? BigDecimal.valueOf(real.value()) : exactly(value);
    }

    private static double toDouble(Value value) {
        if (value instanceof Value.Real real) {
            return real.value();
        }
        BigDecimal whole = exactly(value);
        requireExact(new BigDecimal(whole.doubleValue()).compareTo(whole) == 0);
        return whole.doubleValue();
    }

    private static float toFloat(Value value) {
        double wide = toDouble(value);
        float narrow = (float) wide;
        requireExact(Double.compare(narrow, wide) == 0);
        return narrow;
    }

    private static char toChar(Value value) {
        requireExact(value.asText().length() == 1);
        return value.asText().charAt(0);
    }

    private static void requireExact(boolean isExact) {
        if (!isExact) {
            throw new ArithmeticException("Something would be lost.");
        }
    }

    private static final class Writer<T> extends StdScalarSerializer<T> {
        private final Function<T, Value> write;

        Writer(Class<T> type, Function<T, Value> write) {
            super(type);
            this.write = write;
        }

        Value toValue(Object object) {
            return write.apply(handledType().cast(object));
        }

        @Override
        public void serialize(T object, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeEmbeddedObject(write.apply(object));
        }
    }

    private static final class Reader<T> extends StdScalarDeserializer<T> {
        private final Class<T> type;
        private final Function<Value, T> read;

        Reader(Class<T> type, Function<Value, T> read) {
            super(type);
            this.type = type;
            this.read = read;
        }

        void addTo(SimpleModule module) {
            module.addDeserializer(type, this);
        }

        @Override
        public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return convert(ValueTokens.read(in), in);
        }

        @Override
        public @Nullable T getNullValue(DeserializationContext context) throws JsonMappingException {
            return type.isPrimitive() || type.isInstance(Value.NULL) ? convert(Value.NULL, context.getParser()) : null;
        }

        /** Only a component that is ignored can be absent. */
        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return type.isPrimitive() ? ClassUtil.defaultValue(type) : null;
        }

        private T convert(Value value, JsonParser in) throws JsonMappingException {
            try {
                return read.apply(value);
            } catch (ArithmeticException
                    | ClassCastException
                    | DateTimeException
                    | IllegalStateException
                    | NumberFormatException e) {
                throw MappingErrors.mismatch(
                        in,
                        MappingErrors.show(value) + " does not fit the type " + type.getSimpleName(),
                        MappingErrors.MIGRATE);
            }
        }
    }
}
