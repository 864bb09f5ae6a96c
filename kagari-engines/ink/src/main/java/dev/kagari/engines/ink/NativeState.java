package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static dev.kagari.engines.ink.SavedState.framesOf;
import static dev.kagari.engines.ink.SavedState.object;
import static dev.kagari.engines.ink.SavedState.objects;
import static dev.kagari.engines.ink.SavedState.refusal;
import static dev.kagari.engines.ink.SavedState.text;
import static dev.kagari.engines.ink.SavedState.threadsOf;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.StoryException;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Snapshot;
import dev.kagari.json.JsonTrees;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A state that ink's own {@code toJson()} wrote. It points into its story by position, and does not say which version
 * that was. So it is taken as it is where its texts are still at those positions, and is carried by its texts elsewhere.
 */
final class NativeState {
    private static final String VERSION = "inkSaveVersion";
    private static final int OLDEST = 8;
    private static final int NEWEST = 10;
    private static final String MAIN_FLOW = "DEFAULT_FLOW";

    private final InkStory story;
    private final UnaryOperator<String> rename;
    private final Host host;
    private final SavedState state;

    NativeState(InkStory story, byte[] file, UnaryOperator<String> rename, Host host) {
        this.story = story;
        this.rename = rename;
        this.host = host;
        Map<String, Object> ink = parse(file).orElseThrow(() -> refusal("its snapshot is not ink's"));
        if (!(ink.get(VERSION) instanceof Integer version) || version < OLDEST || version > NEWEST) {
            throw refusal(String.format(
                    "it is in ink's save format %s, and Kagari reads %s to %s", ink.get(VERSION), OLDEST, NEWEST));
        }
        state = new SavedState(new LinkedHashMap<>(Map.of("sprites", Map.of(), "tags", List.of())), withFlows(ink));
    }

    static boolean isOne(byte[] file) {
        return new String(file, UTF_8).contains('"' + VERSION + '"')
                && parse(file)
                        .filter(ink -> ink.containsKey(VERSION) && ink.containsKey("variablesState"))
                        .isPresent();
    }

    Snapshot toSnapshot(Consumer<String> notes) {
        requireThisStory();
        Map<String, Object> flow = object(state.flows().get(state.currentFlow()));
        var mapping = new NativeStateMapping(story, flow, rename, host);
        Optional<SavedState> carried = carried(flow, mapping);
        boolean keepsNames = object(state.ink().get("variablesState")).keySet().stream()
                .allMatch(name -> rename.apply(name).equals(name));
        if (carried.isPresent() && !(keepsNames && isInPlace(flow, mapping, carried.get()))) {
            mapping.notes().forEach(notes);
            return carried.get().toSnapshot();
        } else if (!mapping.isInPlace()) {
            notes.accept("The story has changed where this save stands, so it may go on at another line.");
        }
        story.restore(state.toSnapshot(), InkSnapshot.NO_HOST);
        return state.toSnapshot();
    }

    private Optional<SavedState> carried(Map<String, Object> flow, NativeStateMapping mapping) {
        SavedState copy = state.copy();
        if (objects(flow.get("currentChoices")).isEmpty()) {
            copy.ours().put(InkSnapshot.LINE, "");
        }
        try {
            SavedState carried = new StateCarrier(story, mapping).carry(copy).copy();
            story.restore(carried.toSnapshot(), InkSnapshot.NO_HOST);
            return Optional.of(carried);
        } catch (StoryException e) {
            return Optional.empty();
        }
    }

    /** Offering the menu again is worth its risks only if that gives all the saved options and one that the patch has added. */
    private boolean isInPlace(Map<String, Object> flow, NativeStateMapping mapping, SavedState carried) {
        List<String> saved = targets(flow);
        List<String> now = targets(object(carried.flows().get(state.currentFlow())));
        boolean callsStand = threadsOf(flow).stream()
                .allMatch(thread -> framesOf(thread).stream()
                        .limit(framesOf(thread).size() - 1L)
                        .allMatch(frame -> story.landmarkIndex()
                                .find(InkLandmarks.ofCall(text(frame, "cPath") + "." + frame.get("idx")))
                                .isPresent()));
        return mapping.isInPlace()
                && callsStand
                && !(now.containsAll(saved)
                        && now.stream().anyMatch(target -> !saved.contains(target) && mapping.isUnconditional(target)));
    }

    private static List<String> targets(Map<String, Object> flow) {
        return objects(flow.get("currentChoices")).stream()
                .map(choice -> text(choice, "targetPath"))
                .collect(toImmutableList());
    }

    private void requireThisStory() {
        List<String> names = Stream.concat(
                        object(state.ink().get("variablesState")).keySet().stream(),
                        state.paths().map(StoryMap::knotOf))
                .filter(name -> !name.isEmpty() && !Character.isDigit(name.charAt(0)))
                .map(rename)
                .collect(toImmutableList());
        if (!names.isEmpty()
                && names.stream()
                        .noneMatch(name ->
                                story.hasPlace(name) || story.outline().names().contains(name))) {
            throw refusal("none of its knots and variables is in this story");
        }
    }

    /** Format 8 has one flow, whose parts are at the top. */
    private static Map<String, Object> withFlows(Map<String, Object> ink) {
        if (!ink.containsKey("flows")) {
            var flow = new LinkedHashMap<String, Object>();
            Map.of(
                            "callstackThreads",
                            "callstack",
                            "outputStream",
                            "outputStream",
                            "currentChoices",
                            "currentChoices",
                            "choiceThreads",
                            "choiceThreads")
                    .forEach((old, now) -> Optional.ofNullable(ink.remove(old)).ifPresent(part -> flow.put(now, part)));
            ink.putAll(Map.of("flows", Map.of(MAIN_FLOW, flow), "currentFlowName", MAIN_FLOW, VERSION, NEWEST));
        }
        ink.putIfAbsent("previousRandom", 0);
        return ink;
    }

    private static Optional<Map<String, Object>> parse(byte[] file) {
        try {
            return Optional.of(JsonTrees.readObject(file));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
