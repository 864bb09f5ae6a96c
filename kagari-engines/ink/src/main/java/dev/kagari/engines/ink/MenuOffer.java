package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static dev.kagari.engines.ink.SavedState.object;
import static dev.kagari.engines.ink.SavedState.objects;
import static dev.kagari.engines.ink.SavedState.refusal;
import static dev.kagari.engines.ink.SavedState.text;
import static dev.kagari.engines.ink.SavedState.threadsOf;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.StoryException;
import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Offers a saved choice afresh, by running its menu's instructions again in the new story. So it has the options, words
 * and conditions of that story. Nothing else of that run is kept.
 */
final class MenuOffer {
    private static final int MOST_LINES = 1000;

    private final InkStory story;
    private final InkLandmarks landmarks;
    private final Carrying save;
    private final CallStacks stacks;
    private @Nullable StoryException failure;

    MenuOffer(InkStory story, Carrying save, CallStacks stacks) {
        this.story = story;
        this.save = save;
        this.stacks = stacks;
        landmarks = story.landmarkIndex();
    }

    /** A flow that has nothing to say until the game jumps somewhere in it. */
    static Map<String, Object> idle(Map<String, Object> flow) {
        return flowOf(
                Map.of("callstack", List.of(Map.of("exp", false, "type", 0)), "threadIndex", 0),
                object(flow.get("callstack")).get("threadCounter"));
    }

    /** Returns the flow at its choice in the new story, unless that is gone. */
    Optional<Map<String, Object>> offerAgain(SavedState state, String name, Map<String, Object> flow) {
        Map<MutableLandmark, Map<String, Object>> menus = savedMenus(flow, name.equals(state.currentFlow()));
        Map<String, Object> thread = threadsOf(flow).get(0);
        MutableLandmark main = mainMenu(text(thread, "previousContentObject"));
        Map<String, Object> offer = main == null ? null : offer(state, name, flow, thread, main);
        Set<MutableLandmark> offered = offer == null ? new HashSet<>() : menusIn(offer);
        if (offer != null
                && !offered.contains(main)
                && Collections.disjoint(offered, menus.keySet())
                && offered.stream().noneMatch(menu -> isThreadedFrom(requireNonNull(main), menu))) {
            // Nothing is on offer there, and the story has fallen through to another choice.
            offer = null;
            offered.clear();
        }
        // The flow may have gathered options on its way to the last menu, which may itself begin threads to them.
        var lastFirst = new ArrayList<>(menus.entrySet());
        Collections.reverse(lastFirst);
        for (var menu : lastFirst) {
            if (!offered.contains(menu.getKey()) && !(main != null && isThreadedFrom(main, menu.getKey()))) {
                Map<String, Object> more =
                        offer(state, name, offer == null ? flow : offer, menu.getValue(), menu.getKey());
                if (more != null && menusIn(more).contains(menu.getKey())) {
                    offered.addAll(menusIn(more));
                    offer = offer == null ? more : joined(offer, more);
                }
            }
        }
        return Optional.ofNullable(offer);
    }

    /** Why a choice could not be offered again. */
    StoryException whyNot() {
        return failure != null ? failure : refusal("the choice at which it was saved is gone");
    }

    /** Today's menus of the saved options, each with the thread in which it was offered. */
    private Map<MutableLandmark, Map<String, Object>> savedMenus(Map<String, Object> flow, boolean isCurrent) {
        var menus = new LinkedHashMap<MutableLandmark, Map<String, Object>>();
        List<Map<String, Object>> choices = objects(flow.get("currentChoices"));
        // ink's state does not say which options are fallbacks, but they have no text.
        List<Map<String, Object>> shown = choices.stream()
                .filter(choice -> choices.size() == save.landmarks().offered().size()
                        || !text(choice, "text").isEmpty())
                .collect(toImmutableList());
        for (int i = 0; i < shown.size(); i++) {
            Map<String, Object> choice = shown.get(i);
            Optional<String> heir =
                    isCurrent && shown.size() == save.landmarks().offered().size()
                            ? Optional.of(save.landmarks().offered().get(i))
                            : save.landmarks().counterpart(InkLandmarks.ofCount(text(choice, "targetPath")));
            Object thread = flow.get("choiceThreads") instanceof Map<?, ?> all
                    ? all.get(String.valueOf(choice.get("originalThreadIndex")))
                    : null;
            heir.flatMap(landmarks::menuOf)
                    .ifPresent(menu -> menus.putIfAbsent(
                            menu, thread == null ? threadsOf(flow).get(0) : object(thread)));
        }
        return menus;
    }

    /** Today's menu for the one in which the flow itself came to rest, at an instruction with this path. */
    private @Nullable MutableLandmark mainMenu(String path) {
        for (int end = path.lastIndexOf('.'); end > 0; end = path.lastIndexOf('.', end - 1)) {
            String container = path.substring(0, end);
            Optional<MutableLandmark> menu =
                    save.landmarks().counterpart(InkLandmarks.ofMenu(container)).flatMap(landmarks::find);
            // A gather or an option's body has a menu of its own, and the one around it is another.
            if (menu.isPresent()
                    || !container.matches("(.*\\.)?([0-9]+|b|s[0-9]+)")
                    || container.matches(".*c-[0-9]+\\.[0-9]+")) {
                return menu.orElse(null);
            }
        }
        return null;
    }

    private static boolean isThreadedFrom(MutableLandmark main, MutableLandmark menu) {
        return Stream.of(menu.place.split("\\.")).anyMatch(name -> main.logic.contains(PlaceReader.GOES_TO + name));
    }

    /** Runs a menu, and returns the flow at the choice that this leads to, or null if there is none. */
    private @Nullable Map<String, Object> offer(
            SavedState saved, String name, Map<String, Object> flow, Map<String, Object> thread, MutableLandmark menu) {
        var alone = new LinkedHashMap<>(saved.ink());
        alone.put(
                "flows",
                Map.of(name, flowOf(thread, object(flow.get("callstack")).get("threadCounter"))));
        alone.put("currentFlowName", name);
        SavedState state = new SavedState(Map.of("sprites", Map.of(), "tags", List.of()), alone).copy();
        stacks.standAt(threadsOf(object(state.flows().get(name))).get(0), menu.start);
        SavedState after = run(state);
        if (after != null && takeBack(state.ink(), after.ink())) {
            after = run(state);
        }
        return after == null ? null : object(after.flows().get(name));
    }

    /** The saved state has counted this offer already: its sequences, threads and draws. Says whether it had any. */
    private static boolean takeBack(Map<String, Object> state, Map<String, Object> after) {
        Map<String, Object> visits = object(state.get("visitCounts"));
        Map<String, Object> later = object(after.get("visitCounts"));
        boolean differs = !new HashMap<>(visits).equals(new HashMap<>(later))
                || !Objects.equals(state.get("previousRandom"), after.get("previousRandom"));
        for (String path : List.copyOf(visits.keySet())) {
            visits.put(path, earlier(visits.get(path), later.get(path)));
        }
        state.put("previousRandom", earlier(state.get("previousRandom"), after.get("previousRandom")));
        return differs;
    }

    private static int earlier(@Nullable Object saved, @Nullable Object later) {
        return saved instanceof Integer once && later instanceof Integer twice ? Math.max(0, 2 * once - twice) : 0;
    }

    private @Nullable SavedState run(SavedState state) {
        InkRun run = story.restore(state.toSnapshot(), save.host());
        try {
            Step step = run.advance();
            for (int lines = 0; step instanceof Step.Line && lines < MOST_LINES; lines++) {
                step = run.advance();
            }
            return run.snapshot().map(SavedState::of).orElse(null);
        } catch (StoryException e) {
            failure = e;
            return null;
        }
    }

    private Set<MutableLandmark> menusIn(Map<String, Object> flow) {
        return objects(flow.get("currentChoices")).stream()
                .flatMap(choice -> landmarks.menuOf(InkLandmarks.ofCount(text(choice, "targetPath"))).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Map<String, Object> joined(Map<String, Object> flow, Map<String, Object> more) {
        flow.put(
                "currentChoices",
                Stream.of(more, flow)
                        .flatMap(part -> objects(part.get("currentChoices")).stream())
                        .collect(toImmutableList()));
        object(flow.get("choiceThreads")).putAll(object(more.get("choiceThreads")));
        object(flow.get("callstack"))
                .put(
                        "threadCounter",
                        requireNonNull(object(more.get("callstack")).get("threadCounter")));
        return flow;
    }

    private static Map<String, Object> flowOf(Map<String, Object> thread, @Nullable Object threadCounter) {
        return Map.of(
                "callstack", Map.of("threads", List.of(thread), "threadCounter", requireNonNullElse(threadCounter, 0)),
                "outputStream", List.of(),
                "currentChoices", List.of());
    }
}
