package dev.kagari.backends.drives;

import dev.kagari.api.Value;
import dev.kagari.backends.remote.Reply;
import dev.kagari.backends.remote.RetryableException;
import dev.kagari.json.HeapBudget;
import dev.kagari.json.UntrustedJson;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Part of a service's JSON. Whatever is missing or of the wrong kind is nothing, or a setback if it is needed. */
public final class JsonReply {
    public static final String TYPE = "application/json";

    private final Value value;

    private JsonReply(Value value) {
        this.value = value;
    }

    public static JsonReply in(Reply reply) {
        return parse(reply.body());
    }

    public static JsonReply parse(byte[] bytes) {
        try {
            return new JsonReply(UntrustedJson.parse(bytes, new HeapBudget(bytes)));
        } catch (IOException notJson) {
            return new JsonReply(Value.NULL);
        }
    }

    public static byte[] write(Map<String, Value> fields) throws IOException {
        return ValueJson.PLAIN.toBytes(Value.fields(fields));
    }

    public JsonReply at(String... path) {
        Value found = value;
        for (String name : path) {
            found = found instanceof Value.Fields fields ? fields.values().getOrDefault(name, Value.NULL) : Value.NULL;
        }
        return new JsonReply(found);
    }

    public boolean has(String name) {
        return !at(name).value.equals(Value.NULL);
    }

    /** Empty if there is none. A number is given as text too. */
    public String text(String... path) {
        Value found = at(path).value;
        if (found instanceof Value.Int number) {
            return Long.toString(number.value());
        }
        return found instanceof Value.Text text ? text.value() : "";
    }

    public Optional<String> optionalText(String name) {
        return Optional.of(text(name)).filter(text -> !text.isEmpty());
    }

    public String neededText(String name) throws RetryableException {
        return optionalText(name).orElseThrow(RetryableException::garbled);
    }

    public boolean isTrue(String name) {
        return at(name).value.equals(Value.of(true));
    }

    public List<JsonReply> items() {
        return value instanceof Value.Items items
                ? items.values().stream().map(JsonReply::new).toList()
                : List.of();
    }

    public List<JsonReply> neededItems(String name) throws RetryableException {
        if (!(at(name).value instanceof Value.Items)) {
            throw RetryableException.garbled();
        }
        return at(name).items();
    }
}
