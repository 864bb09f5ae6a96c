package dev.kagari.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import dev.kagari.api.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;

/** The two ways in which values are JSON. A number with a point or an exponent is a real, and any other an integer. */
public enum ValueJson {
    /** JSON as it is. It has no dates, sets, maps, opaque values or reals that are not finite. */
    PLAIN,
    /**
     * With every kind: {@code {"$date": "…"}}, {@code {"$set": […]}}, {@code {"$map": [[key, value], …]}}, {@code
     * {"$opaque": …}} and {@code {"$real": "NaN"}}. An object's own key that starts with {@code $} gets a second.
     */
    TAGGED;

    // Each level of a map is three of JSON, and a change to it more.
    private static final int JSON_DEPTH = 4 * Limits.DEPTH + 64;

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            // A state's names are data: there may be millions, chosen to collide.
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(JSON_DEPTH)
                    .maxNumberLength(Limits.DIGITS)
                    .maxStringLength(Limits.BYTES)
                    .maxNameLength(Limits.BYTES)
                    .build())
            .streamWriteConstraints(
                    StreamWriteConstraints.builder().maxNestingDepth(JSON_DEPTH).build())
            .rootValueSeparator("\n")
            .build();

    /** Makes generators that go as far as the limits. */
    public static JsonFactory factory() {
        return FACTORY;
    }

    /** A parser that goes as far as the limits, and reads whatever a generator wrote. */
    public static JsonParser parser(Reader json) throws IOException {
        return FACTORY.createParser(new SurrogateUnescaper(json));
    }

    /** Reads one value, which must be all that the text holds. */
    public Value parse(String json) throws IOException {
        return parse(new StringReader(json));
    }

    /** Reads one value. The message of a failure is a phrase that says what is wrong and where. */
    public Value parse(Reader json) throws IOException {
        try (JsonParser in = parser(json)) {
            Value value = reader(in).next();
            if (in.nextToken() != null) {
                throw new IOException("more follows the end of its JSON");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw ValueReader.explain(e);
        }
    }

    public ValueReader reader(JsonParser in) {
        return new ValueReader(in, this == TAGGED);
    }

    /** The JSON in UTF-8, in which a lone surrogate is escaped and so survives. */
    public byte[] toBytes(Value value) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
            write(out, value);
        }
        return bytes.toByteArray();
    }

    /** Throws {@link IllegalArgumentException} for a kind that this form lacks. */
    public void write(JsonGenerator out, Value value) throws IOException {
        new ValueWriter(out, this == TAGGED).write(value, 0);
    }
}
