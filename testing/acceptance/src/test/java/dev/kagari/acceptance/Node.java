package dev.kagari.acceptance;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.api.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A piece of JSON, with short ways to look into it. */
record Node(Object value) {
    static Node read(Path file) throws IOException {
        return parse(Files.readString(file));
    }

    static Node parse(String json) throws IOException {
        return new Node(JSON.std.anyFrom(json));
    }

    Node get(String... path) {
        Object found = value;
        for (String name : path) {
            found = found == null ? null : ((Map<?, ?>) found).get(name);
        }
        return new Node(found);
    }

    boolean has(String name) {
        return ((Map<?, ?>) value).containsKey(name);
    }

    String text(String... path) {
        return (String) get(path).value;
    }

    int number(String... path) {
        return (Integer) get(path).value;
    }

    boolean is(String... path) {
        return Boolean.TRUE.equals(get(path).value);
    }

    List<Node> list(String... path) {
        return ((List<?>) get(path).value).stream().map(Node::new).toList();
    }

    Map<String, Value> variables(String... path) {
        var variables = new TreeMap<String, Value>();
        ((Map<?, ?>) get(path).value)
                .forEach((name, item) -> variables.put(
                        (String) name,
                        item instanceof Boolean truth
                                ? Value.of(truth.booleanValue())
                                : item instanceof Integer whole
                                        ? Value.of(whole.longValue())
                                        : Value.of((String) item)));
        return variables;
    }
}
