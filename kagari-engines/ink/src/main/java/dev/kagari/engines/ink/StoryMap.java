package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.bladecoder.ink.runtime.ChoicePoint;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand;
import com.bladecoder.ink.runtime.Divert;
import com.bladecoder.ink.runtime.NativeFunctionCall;
import com.bladecoder.ink.runtime.Path;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.SearchResult;
import com.bladecoder.ink.runtime.StringValue;
import com.bladecoder.ink.runtime.VariableAssignment;
import dev.kagari.api.backport.Streams;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.LineHints;
import dev.kagari.api.story.Outline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one walk over a story finds: its places and options. The walk also puts our own instructions in. */
final class StoryMap {
    /** Where an option stands, and whether it is a fallback that ink takes by itself. */
    record OptionSite(
            String place, String id, String target, Container body, boolean fallback, Container holder, int position) {
        AuthoredText.Label label() {
            return AuthoredText.labelOf(holder, position);
        }
    }

    private final Container root;
    private final IdentityHashMap<Container, String> placeOf = new IdentityHashMap<>();
    private final Set<String> places = new HashSet<>();
    private final Map<String, OptionSite> optionsByTarget = new LinkedHashMap<>();
    private final IdentityHashMap<ChoicePoint, String> targets = new IdentityHashMap<>();
    private final Map<String, Set<Draw.Id>> draws = new HashMap<>();
    private final Map<String, Container> placeContainers = new LinkedHashMap<>();
    private final Set<String> functions = new HashSet<>();
    private final List<InstructionPosition> calls = new ArrayList<>();
    private final Callers callers = new Callers();
    private final IdentityHashMap<StringValue, LineHints.Occurrence> occurrences = new IdentityHashMap<>();
    private final Map<List<String>, List<StringValue>> textsByPlace = new HashMap<>();
    private final Map<String, Integer> shufflesByPlace = new HashMap<>();

    StoryMap(Container root) throws Exception {
        this.root = root;
        placeContainers.put("", root);
        walk(root, "", 2);
        // A patch may begin to ask about any of these, and a carried game then has only its counts to answer with.
        placeContainers.forEach((place, container) -> {
            if (!place.isEmpty() && !functions.contains(place)) {
                container.setVisitsShouldBeCounted(true);
            }
        });
        optionsByTarget.values().forEach(option -> countFromItsStart(option.body()));
        for (List<StringValue> alike : textsByPlace.values()) {
            for (int i = 0; alike.size() > 1 && i < alike.size(); i++) {
                occurrences.put(alike.get(i), new LineHints.Occurrence(i + 1, alike.size()));
            }
        }
        textsByPlace.clear();
        if (!draws.isEmpty()) {
            calls.forEach(callers::add);
        }
        calls.clear();
    }

    boolean hasPlace(String place) {
        return places.contains(place);
    }

    Set<Draw.Id> drawsIn(String place) {
        return Collections.unmodifiableSet(draws.getOrDefault(place, Set.of()));
    }

    static String knotOf(String path) {
        return path.contains(".") ? path.substring(0, path.indexOf('.')) : path;
    }

    /** The top of the story, and each knot and stitch. */
    Map<String, Container> placeContainers() {
        return placeContainers;
    }

    /** Whether it is a knot or a stitch, or holds the story's variables. */
    boolean isPlace(Container container) {
        Container parent = container.getParent();
        return parent == null || !placeOf(container).equals(placeOf(parent));
    }

    Callers callers() {
        return callers;
    }

    /** The path of the container that holds an option's body and its siblings'. */
    static String menuOf(String target) {
        return target.substring(0, Math.max(0, target.lastIndexOf('.')));
    }

    Map<String, List<OptionSite>> menus() {
        return optionsByTarget.values().stream()
                .collect(Collectors.groupingBy(site -> menuOf(site.target()), LinkedHashMap::new, Collectors.toList()));
    }

    /** The innermost place that a path of another version still passes through, or null if its knot is gone. */
    @Nullable
    String placeAlong(String path) {
        String knot = knotOf(path);
        int second = path.indexOf('.', knot.length() + 1);
        String stitch = second < 0 ? path : path.substring(0, second);
        if (knot.chars().allMatch(Character::isDigit)) {
            return "";
        }
        return places.contains(stitch) ? stitch : places.contains(knot) ? knot : null;
    }

    Outline outline(Set<String> variables) {
        var names = new HashSet<>(places);
        names.addAll(variables);
        var entries = new TreeMap<String, List<String>>();
        places.stream()
                .filter(place -> !place.isEmpty() && !place.contains(" "))
                .forEach(place -> parameterNames(place).ifPresent(parameters -> entries.put(place, parameters)));
        List<Outline.Arm> options = optionsByTarget.values().stream()
                .filter(site -> !site.fallback())
                .map(site -> {
                    AuthoredText.Label label = site.label();
                    return new Outline.Arm(
                            site.place(),
                            null,
                            requireNonNullElse(InkTags.value(label.tags(), "id"), site.id()),
                            label.isFixed() ? label.text() : null);
                })
                .collect(toImmutableList());
        return new Outline(names, options, entries);
    }

    /** The knot and stitch that hold a container; empty at the top of the story. */
    String placeOf(Container container) {
        return placeOf.getOrDefault(container, "");
    }

    /** Which of its place's like texts a piece is, if it makes up a whole line. */
    LineHints.Occurrence occurrenceOf(StringValue piece, String line) {
        LineHints.Occurrence known = occurrences.get(piece);
        return known != null && piece.getValue().strip().equals(line.strip()) ? known : LineHints.Occurrence.ONLY;
    }

    String targetOf(ChoicePoint option) {
        return requireNonNull(targets.get(option));
    }

    OptionSite option(String target) {
        return requireNonNull(optionsByTarget.get(target), "an option leads nowhere");
    }

    /** The number of parameters of a knot, stitch or function, or empty if there is none of that name. */
    Optional<Integer> parameters(String name) {
        return parameterNames(name).map(List::size);
    }

    Optional<List<String>> parameterNames(String name) {
        SearchResult found = root.contentAtPath(new Path(name));
        if (name.isEmpty() || found.approximate || !(found.obj instanceof Container container)) {
            return Optional.empty();
        }
        // They are taken off a stack, so the last comes first.
        var names = new ArrayDeque<String>();
        Streams.takeWhile(container.getContent(), VariableAssignment.class::isInstance)
                .forEach(assignment -> names.push(((VariableAssignment) assignment).getVariableName()));
        return Optional.of(List.copyOf(names));
    }

    private void walk(Container container, String place, int levelsLeft) throws Exception {
        placeOf.put(container, place);
        places.add(place);
        if (CompilerPatterns.isLabelled(container) && !isPlace(container)) {
            countFromItsStart(container);
        }
        List<RTObject> content = container.getContent();
        for (int i = 0; i < content.size(); i++) {
            RTObject item = content.get(i);
            if (item instanceof Container inner) {
                walk(inner, place, 0);
            } else if (item instanceof StringValue text && text.isNonWhitespace()) {
                textsByPlace
                        .computeIfAbsent(List.of(place, text.getValue().strip()), key -> new ArrayList<>())
                        .add(text);
            } else if (item instanceof ChoicePoint option) {
                String target = option.getPathOnChoice().toString();
                targets.put(option, target);
                optionsByTarget.put(
                        target,
                        new OptionSite(
                                place,
                                InkLandmarks.ofCount(target),
                                target,
                                option.getChoiceTarget(),
                                option.isInvisibleDefault(),
                                container,
                                i));
            } else {
                RTObject routed = routed(container, i, place);
                if (routed instanceof RandomInstruction random) {
                    draws.computeIfAbsent(place, first -> new HashSet<>()).add(random.id());
                } else if (CompilerPatterns.isFunctionCall(routed)) {
                    functions.add(CompilerPatterns.targetOf(routed));
                    calls.add(new InstructionPosition(container, i));
                } else if (CompilerPatterns.isTunnel(routed)) {
                    calls.add(new InstructionPosition(container, i));
                }
                routed.setParent(container);
                content.set(i, routed);
            }
        }
        for (var named : new TreeMap<>(container.getNamedOnlyContent()).entrySet()) {
            // Names that the compiler makes have a hyphen, which an author's cannot.
            boolean isPlace = levelsLeft > 0 && !named.getKey().contains("-");
            String inner = place.isEmpty() ? named.getKey() : place + "." + named.getKey();
            if (isPlace && !inner.contains(" ")) {
                placeContainers.put(inner, (Container) named.getValue());
            }
            walk((Container) named.getValue(), isPlace ? inner : place, isPlace ? levelsLeft - 1 : 0);
        }
    }

    private static void countFromItsStart(Container container) {
        if (!container.getVisitsShouldBeCounted()) {
            container.setVisitsShouldBeCounted(true);
            container.setCountingAtStartOnly(true);
        }
    }

    private RTObject routed(Container container, int position, String place) throws Exception {
        List<RTObject> content = container.getContent();
        RTObject item = content.get(position);
        if (item instanceof Divert call && call.isExternal()) {
            boolean discarded = position + 1 < content.size()
                    && AuthoredText.is(content.get(position + 1), ControlCommand.CommandType.PopEvaluatedValue);
            return new ExternalCall(call.getTargetPath().toString(), call.getExternalArgs(), !discarded);
        }
        if (!(item instanceof ControlCommand command)) {
            return item instanceof NativeFunctionCall call ? CorrectedOperator.of(call) : EmptyList.orSame(item);
        }
        return switch (command.getCommandType()) {
            case Random -> RandomInstruction.number(place, AuthoredText.idOfDraw('r', content, position));
            case ListRandom -> RandomInstruction.listItem(place, AuthoredText.idOfDraw('l', content, position));
            case SequenceShuffleIndex ->
                RandomInstruction.shuffle(
                        place, AuthoredText.alternativesOf(container), shufflesByPlace.merge(place, 1, Integer::sum));
            default -> CorrectedCommand.of(content, position);
        };
    }
}
