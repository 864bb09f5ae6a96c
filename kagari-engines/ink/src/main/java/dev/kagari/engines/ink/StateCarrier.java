package dev.kagari.engines.ink;

import static dev.kagari.engines.ink.SavedState.framesOf;
import static dev.kagari.engines.ink.SavedState.object;
import static dev.kagari.engines.ink.SavedState.objects;
import static dev.kagari.engines.ink.SavedState.refusal;
import static dev.kagari.engines.ink.SavedState.text;
import static dev.kagari.engines.ink.SavedState.threadsOf;
import static java.util.Objects.requireNonNull;

import com.bladecoder.ink.runtime.Container;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.landmarks.Landmark;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Rewrites ink's saved state for another version of its story. That state points into the story by position, and ink
 * itself would follow the positions to whatever is there now.
 */
final class StateCarrier {
    private static final Set<String> BY_NAME = Set.of("variablesState", "list", "origins");

    private final InkStory story;
    private final InkLandmarks landmarks;
    private final Carrying save;
    private final CallStacks stacks;

    StateCarrier(InkStory story, Carrying save) {
        this.story = story;
        this.save = save;
        landmarks = story.landmarkIndex();
        stacks = new CallStacks(story, save);
    }

    /** Throws {@link StoryException} if the state cannot be placed in this story. */
    SavedState carry(SavedState old) {
        try {
            var state = new SavedState(old.ours(), object(renamed(old.ink(), false)));
            moveCounts(state.ink());
            var menus = new MenuOffer(story, save, stacks);
            Map<String, Object> flows = new LinkedHashMap<>();
            state.flows().forEach((name, flow) -> flows.put(name, carry(state, name, object(flow), menus)));
            state.ink().put("flows", flows);
            return state;
        } catch (ClassCastException | IndexOutOfBoundsException e) {
            throw refusal("its snapshot is not ink's");
        }
    }

    /** Keeps the variables and counts, and stands nowhere. */
    SavedState carryIdle(SavedState old) {
        try {
            var state = new SavedState(new LinkedHashMap<>(old.ours()), object(renamed(old.ink(), false)));
            moveCounts(state.ink());
            state.flows().replaceAll((name, flow) -> MenuOffer.idle(object(flow)));
            state.ours().keySet().removeAll(Set.of(InkSnapshot.LINE, InkSnapshot.WHOLE, InkSnapshot.SAID));
            state.ours().put("tags", List.of());
            return state;
        } catch (ClassCastException | IndexOutOfBoundsException e) {
            throw refusal("its snapshot is not ink's");
        }
    }

    private Map<String, Object> carry(SavedState state, String name, Map<String, Object> flow, MenuOffer menus) {
        boolean isCurrent = name.equals(state.currentFlow());
        if (isCurrent && state.ours().containsKey(InkSnapshot.LINE)) {
            resumeAtLine(state, flow);
            return flow;
        }
        boolean hasChoices = !objects(flow.get("currentChoices")).isEmpty();
        Optional<Map<String, Object>> offered = hasChoices ? menus.offerAgain(state, name, flow) : Optional.empty();
        if (offered.isPresent()) {
            return offered.get();
        } else if (isCurrent) {
            return pastAPauseThatIsGone(state, flow).orElseThrow(menus::whyNot);
        }
        List<Map<String, Object>> frames = framesOf(threadsOf(flow).get(0));
        if (frames.get(frames.size() - 1).containsKey("cPath")) {
            throw refusal("one of its flows stands between two choices");
        }
        return MenuOffer.idle(flow);
    }

    /** A menu with one option decided nothing, so the game can go on with whatever followed it. */
    private Optional<Map<String, Object>> pastAPauseThatIsGone(SavedState state, Map<String, Object> flow) {
        List<Map<String, Object>> choices = objects(flow.get("currentChoices"));
        String menu =
                choices.size() == 1 ? InkLandmarks.ofMenu(StoryMap.menuOf(text(choices.get(0), "targetPath"))) : "";
        return save.landmarks()
                .successor(menu)
                .filter(next -> save.landmarks().counterpart(menu).isEmpty())
                .flatMap(landmarks::find)
                .map(next -> {
                    stacks.standAt(threadsOf(flow).get(0), CompilerPatterns.beforeItsGuards(next.start));
                    flow.put("currentChoices", List.of());
                    flow.put("outputStream", List.of());
                    state.ours().put("tags", List.of());
                    return flow;
                });
    }

    /** The state is that at the end of a line, which its last instruction names. */
    private void resumeAtLine(SavedState state, Map<String, Object> flow) {
        if (threadsOf(flow).size() > 1 || !objects(flow.get("currentChoices")).isEmpty()) {
            throw refusal("it was saved while a menu was being put together");
        }
        Map<String, Object> thread = threadsOf(flow).get(0);
        String id = InkLandmarks.ofLine(text(thread, "previousContentObject"));
        Object said = state.ours().remove(InkSnapshot.LINE);
        boolean isWhole = Boolean.TRUE.equals(state.ours().remove(InkSnapshot.WHOLE));
        MutableLandmark line =
                save.landmarks().counterpart(id).flatMap(landmarks::find).orElse(null);
        InstructionPosition spot;
        if (line == null) {
            spot = besideALineThatIsGone(id);
        } else if (save.landmarks().isPastLine() || !(line.isRepeatable && isWhole)) {
            spot = requireNonNull(line.end);
        } else {
            spot = line.start;
            takeBackSequences(line, object(state.ink().get("visitCounts")));
        }
        if (line != null && !save.landmarks().isPastLine() && spot.equals(line.end)) {
            // Running the line again would do what it does a second time.
            state.ours().put(InkSnapshot.SAID, requireNonNull(said));
        } else {
            state.ours().put("tags", List.of());
        }
        stacks.standAt(thread, spot);
        flow.put("outputStream", List.of());
    }

    /** They have had their turn for this line already. */
    private static void takeBackSequences(MutableLandmark line, Map<String, Object> visits) {
        line
                .start
                .container()
                .getContent()
                .subList(line.start.index(), requireNonNull(line.end).index())
                .stream()
                .filter(Container.class::isInstance)
                .forEach(sequence -> visits.computeIfPresent(
                        sequence.getPath().toString(), (path, count) -> Math.max(0, (Integer) count - 1)));
    }

    /** Behind the line before, unless the game would then do again what is between the two. */
    private InstructionPosition besideALineThatIsGone(String id) {
        Optional<InstructionPosition> behind =
                save.landmarks().predecessor(id).flatMap(landmarks::find).map(line -> line.end);
        Optional<InstructionPosition> next = save.landmarks()
                .successor(id)
                .flatMap(landmarks::find)
                .map(draft -> CompilerPatterns.beforeItsGuards(draft.start));
        String passage = id.substring(0, Math.max(0, id.lastIndexOf('.')));
        boolean wasAlone = passage.matches(".*\\b(c-[0-9]+|b)");
        if (wasAlone) {
            // Its neighbours in the source may belong to another option or branch.
            String option = InkLandmarks.ofCount(passage);
            Container body = save.landmarks()
                    .counterpart(option)
                    .flatMap(landmarks::find)
                    .map(draft -> draft.start.container())
                    .orElse(null);
            behind = behind.filter(spot -> spot.container().equals(body));
            next = next.filter(spot -> spot.container().equals(body));
        }
        Optional<InstructionPosition> after = next;
        return behind.filter(spot -> save.landmarks().isPastLine())
                .or(() -> after)
                .orElseThrow(() -> refusal("the passage in which it was saved is gone"));
    }

    private void moveCounts(Map<String, Object> state) {
        Map<String, Object> visits = moved(object(state.get("visitCounts")));
        Map<String, Object> turns = moved(object(state.get("turnIndices")));
        // The new story may ask how long ago a visit was that the old one only counted.
        visits.keySet().stream()
                .filter(path -> counted(InkLandmarks.ofCount(path))
                        .filter(Container::getTurnIndexShouldBeCounted)
                        .isPresent())
                .forEach(path -> turns.putIfAbsent(path, 0));
        state.put("visitCounts", visits);
        state.put("turnIndices", turns);
    }

    private Map<String, Object> moved(Map<String, Object> counts) {
        var moved = new LinkedHashMap<String, Object>();
        counts.forEach((path, count) -> pathNow(path).ifPresent(now -> moved.putIfAbsent(now, count)));
        return moved;
    }

    /** Of a place, an option, a label or a sequence. */
    private Optional<String> pathNow(String path) {
        return save.landmarks()
                .counterpart(InkLandmarks.ofCount(path))
                .flatMap(this::counted)
                .or(() -> labelled(path))
                .map(container -> container.getPath().toString());
    }

    private Optional<Container> counted(String id) {
        return landmarks.find(id).map(draft -> draft.start.container());
    }

    /** A label is unique in its place, wherever it stands there. */
    private Optional<Container> labelled(String path) {
        String name = CompilerPatterns.lastName(path);
        String place = name.isEmpty() || name.equals(path) ? null : story.map().placeAlong(save.rename(path));
        return place == null
                ? Optional.empty()
                : landmarks
                        .all(Landmark.Kind.COUNTER)
                        .filter(label -> label.place.equals(place)
                                && name.equals(label.start.container().getName()))
                        .map(label -> label.start.container())
                        .findFirst();
    }

    /** With today's names of variables and list items, and today's paths in the values that are divert targets. */
    private Object renamed(Object json, boolean keysAreNames) {
        if (json instanceof List<?> list) {
            return list.stream()
                    .map(item -> keysAreNames && item instanceof String name ? save.rename(name) : renamed(item, false))
                    .collect(Collectors.toCollection(ArrayList::new));
        } else if (!(json instanceof Map<?, ?>)) {
            return json;
        }
        var fields = new LinkedHashMap<String, Object>();
        object(json).forEach((key, value) -> {
            if (!keysAreNames && key.equals(SavedState.DIVERT_TARGET) && value instanceof String path) {
                fields.put(key, targetNow(path));
            } else if (!keysAreNames && key.equals("^var") && value instanceof String name) {
                fields.put(key, save.rename(name));
            } else {
                if (!keysAreNames && key.equals("list")) {
                    object(value).keySet().forEach(this::noteIfGone);
                }
                fields.put(
                        keysAreNames ? save.rename(key) : key, renamed(value, !keysAreNames && BY_NAME.contains(key)));
            }
        });
        return fields;
    }

    private String targetNow(String path) {
        return pathNow(path).orElseGet(() -> {
            String now = save.rename(path);
            if (!story.hasPlace(StoryMap.knotOf(now)) && !Character.isDigit(now.isEmpty() ? '0' : now.charAt(0))) {
                save.note("A saved variable points to " + now + ", which is no longer in the story.");
            }
            return now;
        });
    }

    private void noteIfGone(String item) {
        if (!story.outline().names().contains(save.rename(item))) {
            save.note("A saved list holds " + item + ", which is no longer in the story.");
        }
    }
}
