package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.ControlCommand.CommandType;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.VariableAssignment;
import dev.kagari.api.story.Carrying;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives a carried frame the temporary variables that a patch has declared before the spot where it stands. */
final class Temporaries {
    private record Declaration(String name, InstructionPosition spot) {}

    private final StoryMap map;
    private final Carrying save;

    Temporaries(StoryMap map, Carrying save) {
        this.map = map;
        this.save = save;
    }

    void fit(Map<String, Object> frame, InstructionPosition spot) {
        var held = new LinkedHashMap<>(SavedState.object(frame.getOrDefault("temp", Map.of())));
        Container place = spot.container();
        while (!map.isPlace(place) && place.getParent() != null) {
            place = place.getParent();
        }
        List<Declaration> missing = declaredIn(place).stream()
                .filter(declared -> !held.containsKey(declared.name) && comesBefore(declared.spot, spot))
                .collect(toImmutableList());
        if (missing.isEmpty()) {
            return;
        }
        List<String> gone = undeclared(held.keySet());
        for (Declaration declared : missing) {
            if (missing.size() == 1 && gone.size() == 1) {
                held.put(declared.name, held.remove(gone.get(0)));
                save.note("The temporary variable " + declared.name + " was taken for " + gone.get(0) + ".");
            } else {
                constantOf(declared.spot)
                        .ifPresentOrElse(
                                value -> held.put(declared.name, value),
                                () -> save.note("The temporary variable " + declared.name
                                        + " is new, and counts as 0 until the story sets it."));
            }
        }
        frame.put("temp", held);
    }

    /** A frame keeps the variables of every place that it has been in, so only those that no place declares are gone. */
    private List<String> undeclared(Set<String> names) {
        Set<String> declared = map.placeContainers().values().stream()
                .flatMap(place -> declaredIn(place).stream())
                .map(Declaration::name)
                .collect(Collectors.toSet());
        return names.stream()
                .filter(name -> !name.startsWith("$") && !declared.contains(name))
                .collect(toImmutableList());
    }

    private List<Declaration> declaredIn(Container container) {
        var found = new ArrayList<Declaration>();
        List<RTObject> content = container.getContent();
        for (int i = 0; i < content.size(); i++) {
            if (content.get(i) instanceof VariableAssignment assignment
                    && assignment.isNewDeclaration()
                    && !assignment.isGlobal()
                    && !assignment.getVariableName().startsWith("$")) {
                found.add(new Declaration(assignment.getVariableName(), new InstructionPosition(container, i)));
            }
        }
        Stream.concat(content.stream(), container.getNamedOnlyContent().values().stream())
                .filter(item -> item instanceof Container inner && !map.isPlace(inner))
                .forEach(inner -> found.addAll(declaredIn((Container) inner)));
        return found;
    }

    /** Whether it is written earlier in something that holds the spot. Options and later gathers hang behind all content. */
    private static boolean comesBefore(InstructionPosition declaration, InstructionPosition spot) {
        Container holder = spot.container();
        int index = spot.index();
        while (!holder.equals(declaration.container())) {
            Container parent = holder.getParent();
            if (parent == null) {
                return false;
            }
            int position = parent.getContent().indexOf(holder);
            index = position < 0 ? Integer.MAX_VALUE : position;
            holder = parent;
        }
        return declaration.index() < index;
    }

    /** The value of a declaration that is just a number or a boolean. */
    private static Optional<Object> constantOf(InstructionPosition declaration) {
        List<RTObject> content = declaration.container().getContent();
        int at = declaration.index();
        return at >= 3
                        && AuthoredText.is(content.get(at - 3), CommandType.EvalStart)
                        && content.get(at - 2) instanceof AbstractValue value
                ? Optional.of(value.getValueObject())
                        .filter(constant -> constant instanceof Number || constant instanceof Boolean)
                : Optional.empty();
    }
}
