package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.bladecoder.ink.runtime.ChoicePoint;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand.CommandType;
import com.bladecoder.ink.runtime.Divert;
import com.bladecoder.ink.runtime.RTObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which parts of a story lead to which. */
final class CallGraph {
    private final StoryMap map;
    private final Map<String, Set<String>> targets = new TreeMap<>();
    /** How many tunnels and threads lead into each knot. */
    private final Map<String, Integer> calls = new HashMap<>();
    /** The places that go somewhere or ask something, as a function cannot. */
    private final Set<String> scenes = new HashSet<>();
    /** Those that return to a caller. */
    private final Set<String> returning = new HashSet<>();

    CallGraph(Container root, StoryMap map) {
        this.map = map;
        CompilerPatterns.forEachIn(root, this::read);
    }

    boolean isShared(String place) {
        return calls.getOrDefault(StoryMap.knotOf(place), 0) > 1
                || map.parameters(place).orElse(0) > 0
                || map.parameters(StoryMap.knotOf(place)).orElse(0) > 0;
    }

    /** The fewest places from which all that the story's beginning does not lead to can be reached. */
    List<String> unreached() {
        var reached = new HashSet<String>();
        reach("", reached);
        reach("global decl", reached);
        List<String> rest = targets.keySet().stream()
                .filter(place -> !reached.contains(place) && scenes.contains(place) && !returning.contains(place))
                .collect(toImmutableList());
        Set<String> mentioned = rest.stream()
                .flatMap(place -> requireNonNull(targets.get(place)).stream().filter(target -> !target.equals(place)))
                .collect(toSet());
        var entries = new ArrayList<String>();
        // Where some only lead to each other, any one of them will do.
        for (String place :
                rest.stream().sorted(Comparator.comparing(mentioned::contains)).collect(toImmutableList())) {
            if (!reached.contains(place)) {
                entries.add(place);
                reach(place, reached);
            }
        }
        return entries;
    }

    private void reach(String from, Set<String> reached) {
        var waiting = new ArrayDeque<>(List.of(from));
        while (!waiting.isEmpty()) {
            String place = waiting.remove();
            if (reached.add(place)) {
                waiting.addAll(targets.getOrDefault(place, Set.of()));
            }
        }
    }

    private void read(Container container) {
        String place = map.placeOf(container);
        Set<String> own = targets.computeIfAbsent(place, first -> new HashSet<>());
        List<RTObject> content = container.getContent();
        for (int i = 0; i < content.size(); i++) {
            RTObject item = content.get(i);
            String path = CompilerPatterns.targetOf(item);
            String target = path.isEmpty() ? null : map.placeAlong(path);
            if (target != null) {
                own.add(target);
            }
            if (CompilerPatterns.isTunnel(item)
                    || (i > 0 && AuthoredText.is(content.get(i - 1), CommandType.StartThread))) {
                calls.merge(StoryMap.knotOf(path), 1, Integer::sum);
            }

            if (AuthoredText.is(item, CommandType.PopTunnel) || AuthoredText.is(item, CommandType.PopFunction)) {
                returning.add(place);
            } else if (item instanceof ChoicePoint
                    || AuthoredText.is(item, CommandType.End)
                    || AuthoredText.is(item, CommandType.Done)
                    || (item instanceof Divert
                            && !CompilerPatterns.isFunctionCall(item)
                            && target != null
                            && !target.equals(place))) {
                scenes.add(place);
            }
        }
    }
}
