package dev.kagari.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.kagari.api.Value;
import dev.kagari.json.ValueJson;
import dev.kagari.json.ValueReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A section whose JSON holds values, read token by token so that a large state is never in memory twice. */
final class ValueStream {
    /** Reads something from the token at which the stream stands. */
    @FunctionalInterface
    interface Item<T> {
        T read(ValueStream in) throws IOException;
    }

    private final JsonParser parser;
    private final ValueReader values;

    private ValueStream(JsonParser parser) {
        this.parser = parser;
        this.values = ValueJson.TAGGED.reader(parser);
    }

    /** Reads each item of a section. */
    static <T> List<T> each(ByteBuffer section, Item<T> item) throws UnreadableException {
        var items = new ArrayList<T>();
        if (!section.hasRemaining()) {
            return items;
        }
        try (JsonParser parser = ValueJson.parser(new InputStreamReader(JsonFields.streamOf(section), UTF_8))) {
            var in = new ValueStream(parser);
            while (parser.nextToken() != null) {
                items.add(item.read(in));
            }
        } catch (IOException e) {
            throw UnreadableException.of(e instanceof JsonProcessingException json ? ValueReader.explain(json) : e);
        } catch (IllegalStateException | NoSuchElementException | ArithmeticException e) {
            throw JsonFields.wrong("a part of its state");
        }
        return items;
    }

    static <T> T one(ByteBuffer section, Item<T> item) throws UnreadableException {
        List<T> items = each(section, item);
        if (items.size() != 1) {
            throw UnreadableException.damaged("a section does not hold one object");
        }
        return items.get(0);
    }

    boolean isAt(JsonToken token) {
        return parser.currentToken() == token;
    }

    void require(JsonToken token) throws IOException {
        if (!isAt(token)) {
            throw new IOException("its state is not laid out as Kagari writes it");
        }
    }

    /** Moves to the value of an object's next field and returns its name, or null at the end. */
    @Nullable
    String nextField() throws IOException {
        String name = parser.nextFieldName();
        if (name != null) {
            parser.nextToken();
        }
        return name;
    }

    /** Moves to a list's next item, if it has one. */
    boolean nextItem() throws IOException {
        return parser.nextToken() != JsonToken.END_ARRAY;
    }

    Value value() throws IOException {
        return values.current();
    }

    Value nextValue() throws IOException {
        return values.next();
    }
}
