package dev.kagari.acceptance;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Edits of compiled ink that shift no position in it. */
final class InkEdits {
    private InkEdits() {}

    /** Every letter moves on by thirteen, but not in tags, which are for the game. */
    static Path translated(Path story, Path folder) throws IOException {
        return edited(
                story,
                folder.resolve("translated.json"),
                (text, next) -> "/#".equals(next)
                        ? text
                        : Pattern.compile("[A-Za-z]").matcher(text).replaceAll(letter -> {
                            char c = letter.group().charAt(0);
                            return String.valueOf((char) (Character.toLowerCase(c) < 'n' ? c + 13 : c - 13));
                        }));
    }

    /** A draw that nothing uses comes before the end of each line. */
    static Path withUnusedDraws(Path story, Path folder) throws IOException {
        return edited(
                story,
                folder.resolve("draws.json"),
                (text, next) ->
                        "\n".equals(next) ? Arrays.asList("ev", 1, 100, "rnd", "pop", "/ev", text, null) : text);
    }

    /** Every knot that holds a shuffle. */
    static Path withKnotsRenamed(Path story, Path folder) throws IOException {
        String json = Files.readString(story);
        List<?> root = (List<?>) JSON.std.mapFrom(story.toFile()).get("root");
        for (var knot : ((Map<?, ?>) root.get(root.size() - 1)).entrySet()) {
            if (JSON.std.asString(knot.getValue()).contains("\"seq\"")) {
                json = json.replaceAll(
                        "(\"(?:->|->t->|\\^->|f\\(\\)|\\*|CNT\\?)\":\"|[{,]\"(?=" + knot.getKey() + "\":\\[))"
                                + knot.getKey() + "([\".])",
                        "$1renamed_" + knot.getKey() + "$2");
            }
        }
        return Files.writeString(folder.resolve("renamed.json"), json);
    }

    private static Path edited(Path story, Path file, BiFunction<String, Object, Object> edit) throws IOException {
        Object json = edited(JSON.std.anyFrom(story.toFile()), edit);
        return Files.writeString(
                file, JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(json));
    }

    private static Object edited(Object json, BiFunction<String, Object, Object> edit) {
        if (json instanceof Map<?, ?> map) {
            var fields = new LinkedHashMap<Object, Object>();
            map.forEach((key, value) -> fields.put(key, edited(value, edit)));
            return fields;
        } else if (json instanceof List<?> list) {
            return IntStream.range(0, list.size())
                    .mapToObj(i -> list.get(i) instanceof String text && text.startsWith("^")
                            ? edit.apply(text, list.get(i + 1))
                            : edited(list.get(i), edit))
                    .toList();
        }
        return json;
    }
}
