package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.StoryException;
import dev.kagari.api.story.Snapshot;
import dev.kagari.json.JsonTrees;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot's two lines of JSON, parsed so that they can be edited. */
record SavedState(Map<String, Object> ours, Map<String, Object> ink) {
    static final String DIVERT_TARGET = "^->";

    /** Throws {@link StoryException} if they are not a snapshot. */
    static SavedState of(Snapshot snapshot) {
        String[] lines = new String(snapshot.bytes(), UTF_8).split("\n", 2);
        if (lines.length < 2) {
            throw refusal("ink could not write this state down");
        }
        try {
            return new SavedState(
                    object(JsonTrees.readObject(lines[0].getBytes(UTF_8))),
                    object(JsonTrees.readObject(lines[1].getBytes(UTF_8))));
        } catch (IOException e) {
            throw refusal("its snapshot is not ink's");
        }
    }

    Snapshot toSnapshot() {
        try {
            byte[] bytes = (JsonTrees.toText(ours) + "\n" + JsonTrees.toText(ink)).getBytes(UTF_8);
            return () -> bytes;
        } catch (IOException e) {
            throw refusal("its snapshot is not ink's");
        }
    }

    SavedState copy() {
        return of(toSnapshot());
    }

    Map<String, Object> flows() {
        return object(ink.get("flows"));
    }

    String currentFlow() {
        return text(ink, "currentFlowName");
    }

    /** Every path at which it stands or has counted a visit, or that a variable holds. */
    Stream<String> paths() {
        Stream<String> standing = flows().values().stream()
                .map(SavedState::object)
                .flatMap(flow -> Stream.concat(
                        objects(flow.get("currentChoices")).stream().map(choice -> text(choice, "targetPath")),
                        threadsOf(flow).stream()
                                .flatMap(thread -> framesOf(thread).stream())
                                .map(frame -> text(frame, "cPath"))));
        Stream<String> targets = object(ink.get("variablesState")).values().stream()
                .flatMap(value -> value instanceof Map<?, ?> fields && fields.get(DIVERT_TARGET) instanceof String path
                        ? Stream.of(path)
                        : Stream.empty());
        return Stream.of(object(ink.get("visitCounts")).keySet().stream(), standing, targets)
                .flatMap(paths -> paths);
    }

    static List<Map<String, Object>> threadsOf(Map<String, Object> flow) {
        return objects(object(flow.get("callstack")).get("threads"));
    }

    static List<Map<String, Object>> framesOf(Map<String, Object> thread) {
        return objects(thread.get("callstack"));
    }

    @SuppressWarnings("unchecked") // JSON's keys are text.
    static Map<String, Object> object(@Nullable Object json) {
        if (!(json instanceof Map<?, ?>)) {
            throw refusal("its snapshot is not ink's");
        }
        return (Map<String, Object>) json;
    }

    static List<Map<String, Object>> objects(@Nullable Object json) {
        return json instanceof List<?> list
                ? list.stream().map(SavedState::object).collect(toImmutableList())
                : List.of();
    }

    static String text(Map<String, Object> object, String name) {
        return object.get(name) instanceof String text ? text : "";
    }

    static StoryException refusal(String why) {
        return new StoryException(StoryException.Kind.RUNTIME, why);
    }
}
