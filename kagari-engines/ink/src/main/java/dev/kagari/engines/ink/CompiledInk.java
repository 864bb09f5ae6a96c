package dev.kagari.engines.ink;

import static java.util.Objects.requireNonNull;

import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.Json;
import com.bladecoder.ink.runtime.ListDefinition;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Story;
import dev.kagari.json.JsonTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compiled story file, read into blade-ink's objects. Jackson does the parsing, because blade-ink's own parser
 * misreads Unicode escapes, stumbles on a byte-order mark and cannot say where a file is wrong.
 */
record CompiledInk(Path file, Container root, List<ListDefinition> lists, String hash) {
    private static final int MAX_MEBIBYTES = 64;
    private static final int MAX_DEPTH = 500;
    private static final int OLDEST_VERSION = com.bladecoder.ink.runtime.Story.inkVersionMinimumCompatible;
    private static final int NEWEST_VERSION = com.bladecoder.ink.runtime.Story.inkVersionCurrent;

    private static final JsonFactory PARSERS = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();

    static CompiledInk read(Path file) throws IOException {
        if (Files.size(file) > MAX_MEBIBYTES << 20) {
            throw invalid(file + ": a story may be up to " + MAX_MEBIBYTES + " MiB. Split it into several.");
        }
        return read(file, Files.readAllBytes(file));
    }

    /** {@code file} only names the story. */
    static CompiledInk read(Path file, byte[] content) throws IOException {
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".ink")) {
            throw invalid(String.format(
                    "%1$s: this is ink source, and Kagari plays compiled ink. Compile it with"
                            + " `inklecate -o \"%1$s.json\" \"%1$s\"` or with Inky's \"Export to JSON\", and play the"
                            + " JSON file. `npx -y inkjs` takes the same arguments, but turns 3.0 into the integer 3:"
                            + " write FLOAT(3) there.",
                    file));
        }
        if (!(parse(file, content) instanceof Map<?, ?> story)
                || !(story.get("inkVersion") instanceof Integer version)) {
            throw invalid(file + ": this is not a compiled ink story, as it has no \"inkVersion\"."
                    + " Give the JSON file that the ink compiler wrote.");
        }
        if (version < OLDEST_VERSION || version > NEWEST_VERSION) {
            throw invalid(String.format(
                    "%s: the story is in ink format %s, and Kagari plays %s to %s. Compile it with ink 1.1 or 1.2.",
                    file, version, OLDEST_VERSION, NEWEST_VERSION));
        }
        try {
            var root = (Container) requireNonNull(Json.jTokenToRuntimeObject(story.get("root")), "it has no root");
            Object lists = story.get("listDefs");
            return new CompiledInk(
                    file,
                    root,
                    lists == null
                            ? List.of()
                            : Json.jTokenToListDefinitions(lists).getLists(),
                    hash(story));
        } catch (Exception e) {
            throw malformed(file, e);
        }
    }

    static StoryException malformed(Path file, Exception cause) {
        return new StoryException(
                StoryException.Kind.INVALID,
                file + ": this is not the JSON that an ink compiler writes. Compile the story again.",
                cause);
    }

    private static @Nullable Object parse(Path file, byte[] content) throws IOException {
        try (JsonParser parser = PARSERS.createParser(content)) {
            Object story = parser.nextToken() == null ? null : value(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "there is more after the end of the story");
            }
            return story;
        } catch (StreamConstraintsException e) {
            throw invalid(file + ": the JSON is nested more than " + MAX_DEPTH
                    + " deep, or holds an enormous value. Compile the story again.");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw invalid(String.format(
                    "%s%s: this is not valid JSON: %s. If it is ink source, compile it; if not, compile it again.",
                    file,
                    at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr(),
                    e instanceof JsonEOFException ? "it ends too soon" : e.getOriginalMessage()));
        }
    }

    /** Builds the very types that blade-ink casts to. */
    private static @Nullable Object value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                var fields = new HashMap<String, @Nullable Object>();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    String name = parser.currentName();
                    parser.nextToken();
                    fields.put(name, value(parser));
                }
                yield fields;
            }
            case START_ARRAY -> {
                var items = new ArrayList<@Nullable Object>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(parser));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT -> Integer.valueOf(parser.getIntValue());
            case VALUE_NUMBER_FLOAT -> Float.valueOf(parser.getFloatValue());
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    /** Of the content, so that a byte-order mark, line ends and indentation do not count as a patch. */
    private static String hash(Map<?, ?> story) throws IOException {
        return Story.hashOf(JsonTrees.toBytes(story));
    }

    private static StoryException invalid(String message) {
        return new StoryException(StoryException.Kind.INVALID, message);
    }
}
