package dev.kagari.json.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kagari.api.Value;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The engines' own files, each beside a {@code *.expected.json}. They are not part of the project. */
public final class Formats {
    /** Stands for any opaque value, since an importer chooses their descriptions. */
    public static final Value OPAQUE = new Value.Opaque(Value.NULL);

    private Formats() {}

    /** The files whose paths within the folder match. Skips the test if there is no such folder. */
    public static List<Path> files(String pattern) throws IOException {
        Path folder = Path.of(System.getProperty("kagari.formats", "formats"));
        assumeTrue(Files.isDirectory(folder), "There is no " + folder + ". Name the folder with -Dkagari.formats.");
        try (Stream<Path> all = Files.walk(folder)) {
            List<Path> files = all.filter(Files::isRegularFile)
                    .filter(file -> folder.relativize(file)
                            .toString()
                            .replace('\\', '/')
                            .matches(pattern))
                    .sorted()
                    .toList();
            assertThat(files).isNotEmpty();
            return files;
        }
    }

    public static Value expectedOf(Path file) throws IOException {
        String stem = file.getFileName().toString().replaceFirst("(\\.localstorage|\\.decoded)?\\.[a-z]+$", "");
        return ValueJson.PLAIN.parse(Files.readString(file.resolveSibling(stem + ".expected.json")));
    }

    /** An expected file's value, with what the function makes of those that are to be opaque. */
    public static Value valueOf(Value expected, UnaryOperator<Value> opaque) {
        UnaryOperator<Value> inner = value -> valueOf(value, opaque);
        if (!(expected instanceof Value.Fields fields && fields.values().get("$type") instanceof Value.Text type)) {
            return map(expected, inner);
        }
        return switch (type.value()) {
            case "date" -> Value.of(Instant.parse(expected.get("iso").asText()));
            case "set" ->
                Value.members(inner.apply(expected.get("values")).asItems().values());
            case "map" -> {
                List<Value> pairs =
                        inner.apply(expected.get("entries")).asItems().values();
                yield Value.pairs(
                        pairs.stream()
                                .map(pair -> pair.asItems().values().get(0))
                                .toList(),
                        pairs.stream()
                                .map(pair -> pair.asItems().values().get(1))
                                .toList());
            }
            default -> opaque.apply(map(expected, inner));
        };
    }

    /** A value with what the function makes of each opaque one's description. */
    public static Value replaceOpaque(Value value, UnaryOperator<Value> opaque) {
        return value instanceof Value.Opaque kept
                ? opaque.apply(replaceOpaque(kept.description(), opaque))
                : map(value, inner -> replaceOpaque(inner, opaque));
    }

    private static Value map(Value value, UnaryOperator<Value> change) {
        if (value instanceof Value.Items items) {
            return new Value.Items(items.values().stream().map(change).toList());
        } else if (value instanceof Value.Fields fields) {
            return fields.withValues(
                    fields.values().values().stream().map(change).toList());
        } else if (value instanceof Value.Members members) {
            return Value.members(members.values().stream().map(change).toList());
        } else if (value instanceof Value.Pairs pairs) {
            return Value.pairs(
                    pairs.values().keySet().stream().map(change).toList(),
                    pairs.values().values().stream().map(change).toList());
        }
        return value;
    }
}
