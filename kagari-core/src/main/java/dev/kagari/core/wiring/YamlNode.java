package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.WiringException;
import dev.kagari.api.backport.Bytes;
import dev.kagari.api.backport.Patterns;
import dev.kagari.api.wiring.Setting;
import dev.kagari.core.storage.FileErrors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** A node of a YAML or JSON file that knows its line. Nothing in the file is ever made into an object of its choosing. */
final class YamlNode {
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 64;
    private static final int MAX_NODES = 100_000;
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{([^}]*)(}?)");

    private record File(Path path, UnaryOperator<@Nullable String> environment, AtomicInteger visits) {
        SourceLocation at(Optional<Mark> mark) {
            return new SourceLocation(
                    path + ":" + mark.map(found -> found.getLine() + 1).orElse(1));
        }
    }

    private final File file;
    private final String name;
    private final SourceLocation place;
    private final @Nullable Node node;
    private final int depth;

    private YamlNode(File file, String name, SourceLocation place, @Nullable Node node, int depth) {
        this.file = file;
        this.name = name;
        this.place = place;
        this.node = node;
        this.depth = depth;
        // Aliases can make a small file endless.
        if (depth > MAX_DEPTH || file.visits().incrementAndGet() > MAX_NODES) {
            throw tooComplex(place);
        }
    }

    static YamlNode read(Path path, UnaryOperator<@Nullable String> environment) {
        var file = new File(path, environment, new AtomicInteger());
        SourceLocation top = file.at(Optional.empty());
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = Bytes.readAtMost(in, MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw top.error(
                        "the file is larger than 1 MiB, which no wiring or migrations file is. Check the path.");
            }
            LoadSettings settings = LoadSettings.builder().build();
            var text = new StreamReader(settings, new YamlUnicodeReader(new ByteArrayInputStream(bytes)));
            Optional<Node> root = new Composer(settings, new ParserImpl(settings, text)).getSingleNode();
            return new YamlNode(file, "the file", top, root.orElse(null), 0);
        } catch (IOException e) {
            throw new WiringException(FileErrors.describe("read", path, e));
        } catch (MarkedYamlEngineException e) {
            // Not its whole message, which quotes the line and so perhaps a secret.
            String context = e.getContextMark()
                    .map(mark -> ", " + e.getContext() + " from line " + (mark.getLine() + 1))
                    .orElse("");
            throw file.at(e.getProblemMark())
                    .error(String.format(
                            "this is not valid YAML or JSON: %s%s. Indent with spaces, use no non-breaking ones, and put quotes around text with ${…}, ': ' or '#'.",
                            e.getProblem(), context));
        } catch (YamlEngineException e) {
            throw top.error(
                    e instanceof ReaderException || e.getCause() instanceof IOException
                            ? "the file is not text in UTF-8. Save it as UTF-8."
                            : "this is not valid YAML or JSON: " + e.getMessage() + ". Simplify it.");
        } catch (StackOverflowError e) {
            throw tooComplex(top);
        }
    }

    SourceLocation place() {
        return place;
    }

    boolean isText() {
        return node instanceof ScalarNode;
    }

    /** The entries of a mapping. */
    Map<String, YamlNode> entries() {
        if (isEmpty(node)) {
            return Map.of();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw place.error(name + " must be a mapping of keys to values, such as {key: value}.");
        }
        var entries = new LinkedHashMap<String, YamlNode>();
        for (NodeTuple entry : mapping.getValue()) {
            SourceLocation at = file.at(entry.getKeyNode().getStartMark());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw at.error("a key must be text. Remove the brackets around it.");
            }
            var value = new YamlNode(file, "\"" + key.getValue() + "\"", at, entry.getValueNode(), depth + 1);
            if (entries.put(key.getValue(), value) != null) {
                throw at.error("the key \"" + key.getValue() + "\" is given twice. Keep one.");
            }
        }
        return entries;
    }

    /** The same, of a mapping that may have only these keys. A key with no value counts as left out. */
    Map<String, YamlNode> entries(String... allowed) {
        var entries = new LinkedHashMap<>(entries());
        entries.forEach((key, value) -> {
            if (!Arrays.asList(allowed).contains(key)) {
                throw value.place.error(String.format(
                        "%s has no key \"%s\". Use one of %s.", name, key, new TreeSet<>(Arrays.asList(allowed))));
            }
        });
        entries.values().removeIf(value -> isEmpty(value.node));
        return entries;
    }

    List<YamlNode> items() {
        if (isEmpty(node)) {
            return List.of();
        }
        if (!(node instanceof SequenceNode sequence)) {
            throw place.error(name + " must be a list, such as [a, b].");
        }
        return sequence.getValue().stream()
                .map(item -> new YamlNode(file, "an item of " + name, file.at(item.getStartMark()), item, depth + 1))
                .collect(toImmutableList());
    }

    String written() {
        if (!(node instanceof ScalarNode scalar) || isEmpty(node)) {
            throw place.error(name + " must be a single value. Give it a text or a number.");
        }
        return scalar.getValue();
    }

    /** With each {@code ${NAME}} read from the environment. A doubled dollar sign before the brace keeps it as text. */
    String text() {
        return Patterns.replaceAll(VARIABLE, written(), variable -> {
            if (!variable.group(1).isEmpty()) {
                return variable.group().substring(1);
            } else if (variable.group(3).isEmpty() || !variable.group(2).matches("\\w+")) {
                throw place.error(
                        name + " has a ${ that names no variable. Write ${NAME}, or $${ for the text itself.");
            }
            String value = file.environment().apply(variable.group(2));
            if (value == null) {
                throw place.error(String.format(
                        "the environment variable %s is not set. Set it, or write the value here.", variable.group(2)));
            }
            return value;
        });
    }

    <T> T value(Setting<T> setting) {
        try {
            return setting.parse(text());
        } catch (IllegalArgumentException e) {
            throw place.error(String.valueOf(e.getMessage()));
        }
    }

    private static boolean isEmpty(@Nullable Node node) {
        return node == null
                || (node instanceof ScalarNode scalar
                        && scalar.isPlain()
                        && scalar.getValue().matches("|~|null"));
    }

    private static WiringException tooComplex(SourceLocation place) {
        return place.error(String.format(
                "the file is nested more than %s deep, or its aliases repeat without end. Simplify it.", MAX_DEPTH));
    }

    /** Reads each value of a mapping, and keeps their order. */
    static <T> Map<String, T> mapValues(Map<String, YamlNode> entries, Function<YamlNode, T> reader) {
        var values = new LinkedHashMap<String, T>();
        entries.forEach((key, node) -> values.put(key, reader.apply(node)));
        return values;
    }
}
