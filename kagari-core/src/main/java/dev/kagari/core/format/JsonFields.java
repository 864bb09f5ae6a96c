package dev.kagari.core.format;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import dev.kagari.json.JsonTrees;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object from a stored file. A field that is missing or of the wrong kind means that the file is damaged. */
public final class JsonFields {
    /** Turns an object, or an item of a list, into something of ours. */
    @FunctionalInterface
    public interface Reader<S extends @Nullable Object, T> {
        T read(S source) throws UnreadableException;
    }

    private final Map<?, ?> fields;

    private JsonFields(Map<?, ?> fields) {
        this.fields = fields;
    }

    public static JsonFields of(@Nullable Object json) throws UnreadableException {
        return new JsonFields(as(Map.class, json, "an object"));
    }

    public static JsonFields parse(ByteBuffer section) throws UnreadableException {
        var objects = new ArrayList<JsonFields>();
        parseEach(streamOf(section), objects::add);
        if (objects.size() != 1) {
            throw UnreadableException.damaged("a section does not hold one object");
        }
        return objects.get(0);
    }

    /** Reads a series of objects one at a time, so that a long trace is never in memory twice. */
    static void parseEach(InputStream json, Reader<JsonFields, ?> reader) throws UnreadableException {
        try (JsonParser in = JsonTrees.parser(json)) {
            while (in.nextToken() != null) {
                reader.read(of(JsonTrees.read(in)));
            }
        } catch (IOException e) {
            throw UnreadableException.damaged("a section is not valid JSON");
        }
    }

    static InputStream streamOf(ByteBuffer section) {
        return new ByteArrayInputStream(
                section.array(), section.arrayOffset() + section.position(), section.remaining());
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    @Nullable
    Object any(String name) {
        return fields.get(name);
    }

    public String text(String name) throws UnreadableException {
        return as(String.class, any(name), name);
    }

    @Nullable
    String optionalText(String name) throws UnreadableException {
        return any(name) == null ? null : text(name);
    }

    boolean flag(String name) throws UnreadableException {
        return has(name) && as(Boolean.class, any(name), name);
    }

    /** A whole number from 0 to {@code max}. */
    int count(String name, int max) throws UnreadableException {
        int count = as(Integer.class, any(name), name);
        if (count < 0 || count > max) {
            throw wrong(name);
        }
        return count;
    }

    long number(String name) throws UnreadableException {
        return any(name) instanceof Integer small ? small.longValue() : as(Long.class, any(name), name);
    }

    /** Written as text, because many languages read JSON's numbers into 53 bits. */
    long wideNumber(String name) throws UnreadableException {
        try {
            return Long.parseLong(text(name));
        } catch (NumberFormatException e) {
            throw wrong(name);
        }
    }

    OffsetDateTime time(String name) throws UnreadableException {
        try {
            return OffsetDateTime.parse(text(name));
        } catch (DateTimeParseException e) {
            throw wrong(name);
        }
    }

    public JsonFields object(String name) throws UnreadableException {
        return new JsonFields(as(Map.class, any(name), name));
    }

    /** A list, which is empty if the field is left out. */
    public <T> List<T> list(String name, Reader<@Nullable Object, T> reader) throws UnreadableException {
        if (!has(name)) {
            return List.of();
        }
        var items = new ArrayList<T>();
        for (Object item : as(List.class, any(name), name)) {
            items.add(reader.read(item));
        }
        return List.copyOf(items);
    }

    List<String> texts(String name) throws UnreadableException {
        return list(name, item -> as(String.class, item, name));
    }

    /** Every field, each read by its name. */
    public <T> Map<String, T> each(Reader<String, T> reader) throws UnreadableException {
        var values = new HashMap<String, T>();
        for (Object name : fields.keySet()) {
            values.put((String) name, reader.read((String) name));
        }
        return values;
    }

    static <T> T as(Class<T> type, @Nullable Object value, String name) throws UnreadableException {
        if (!type.isInstance(value)) {
            throw wrong(name);
        }
        return type.cast(requireNonNull(value));
    }

    static UnreadableException wrong(String name) {
        return UnreadableException.damaged("it has a missing or impossible value for " + name);
    }
}
