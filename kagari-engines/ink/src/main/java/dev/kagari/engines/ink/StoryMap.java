package dev.kagari.engines.ink;

import static java.util.Objects.requireNonNull;

import com.bladecoder.ink.runtime.ChoicePoint;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand;
import com.bladecoder.ink.runtime.Divert;
import com.bladecoder.ink.runtime.Path;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.SearchResult;
import com.bladecoder.ink.runtime.StringValue;
import com.bladecoder.ink.runtime.VariableAssignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one walk over a story finds: its places and options. The walk also routes draws and external calls to us. */
final class StoryMap {
    /** Where an option stands, and whether it is a fallback that ink takes by itself. */
    record OptionSite(String place, String id, Container body, boolean fallback) {}

    private final Container root;
    private final Turnstile turnstile;
    private final IdentityHashMap<Container, String> placeOf = new IdentityHashMap<>();
    private final Set<String> places = new HashSet<>();
    private final Map<String, OptionSite> optionsByTarget = new HashMap<>();
    private final IdentityHashMap<StringValue, String> twins = new IdentityHashMap<>();
    private final Map<List<String>, List<StringValue>> textsByPlace = new HashMap<>();
    private final Map<String, Integer> shufflesByPlace = new HashMap<>();

    StoryMap(Container root, Turnstile turnstile) throws Exception {
        this.root = root;
        this.turnstile = turnstile;
        walk(root, "", 2);
        for (List<StringValue> alike : textsByPlace.values()) {
            for (int i = 0; alike.size() > 1 && i < alike.size(); i++) {
                twins.put(alike.get(i), (i + 1) + "/" + alike.size());
            }
        }
        textsByPlace.clear();
    }

    boolean hasPlace(String place) {
        return places.contains(place);
    }

    /** The knot and stitch that hold a container; empty at the top of the story. */
    String placeOf(Container container) {
        return placeOf.getOrDefault(container, "");
    }

    /** Which of its place's like texts a piece is, if it makes up a whole line. */
    String twin(StringValue piece, String line) {
        String twin = twins.get(piece);
        return twin != null && piece.getValue().strip().equals(line) ? twin : "";
    }

    OptionSite option(String target) {
        return requireNonNull(optionsByTarget.get(target), "an option leads nowhere");
    }

    /** The number of parameters of a knot, stitch or function, or empty if there is none of that name. */
    OptionalInt parameters(String name) {
        SearchResult found = root.contentAtPath(new Path(name));
        if (name.isEmpty() || found.approximate || !(found.obj instanceof Container container)) {
            return OptionalInt.empty();
        }
        return OptionalInt.of((int) container.getContent().stream()
                .takeWhile(VariableAssignment.class::isInstance)
                .count());
    }

    private void walk(Container container, String place, int levelsLeft) throws Exception {
        placeOf.put(container, place);
        places.add(place);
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
                optionsByTarget.put(
                        target,
                        new OptionSite(
                                place,
                                target.replaceFirst("\\.?c-(\\d+)$", "/#$1"),
                                option.getChoiceTarget(),
                                option.isInvisibleDefault()));
            } else {
                RTObject routed = routed(item, i + 1 < content.size() ? content.get(i + 1) : null, place);
                routed.setParent(container);
                content.set(i, routed);
            }
        }
        for (var named : new TreeMap<>(container.getNamedOnlyContent()).entrySet()) {
            // Names that the compiler makes have a hyphen, which an author's cannot.
            boolean isPlace = levelsLeft > 0 && !named.getKey().contains("-");
            String inner = place.isEmpty() ? named.getKey() : place + "." + named.getKey();
            walk((Container) named.getValue(), isPlace ? inner : place, isPlace ? levelsLeft - 1 : 0);
        }
    }

    private RTObject routed(RTObject item, @Nullable RTObject next, String place) throws Exception {
        if (item instanceof Divert call && call.isExternal()) {
            boolean discarded = next instanceof ControlCommand command
                    && command.getCommandType() == ControlCommand.CommandType.PopEvaluatedValue;
            return new ExternalCall(turnstile, call.getTargetPath().toString(), call.getExternalArgs(), !discarded);
        }
        if (!(item instanceof ControlCommand command)) {
            return item;
        }
        return switch (command.getCommandType()) {
            case Random -> Draw.number(turnstile);
            case ListRandom -> Draw.listItem(turnstile);
            case SequenceShuffleIndex ->
                Draw.shuffle(turnstile, place + "#" + shufflesByPlace.merge(place, 1, Integer::sum));
            default -> item;
        };
    }
}
