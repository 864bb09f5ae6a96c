package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Call;
import dev.kagari.acceptance.generated.Part.Loop;
import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.acceptance.generated.Part.Roll;
import dev.kagari.acceptance.generated.Part.Scene;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One version of a generated story, in no language yet. A patch edits it in place.
 *
 * @param knots the knots and stitches, each of which leads to the next
 * @param texts the words of lines and options, by identity
 * @param names the names of knots, labels and variables, by identity
 * @param gates the conditions of scenes, options and lines, by identity
 */
record Plot(
        List<Knot> knots,
        Knot shared,
        Map<Integer, String> texts,
        Map<Integer, String> names,
        Map<Integer, Condition> gates) {

    String text(int id) {
        return texts.get(id);
    }

    String name(int id) {
        return names.get(id);
    }

    /** These parts and all within them, their tunnels included, except for the shared one. */
    static Stream<Part> within(List<Part> parts) {
        return parts.stream()
                .flatMap(part -> Stream.concat(Stream.of(part), bodies(part).flatMap(Plot::within)));
    }

    static Stream<List<Part>> bodies(Part part) {
        if (part instanceof Scene scene) {
            return Stream.of(scene.body());
        } else if (part instanceof Loop loop) {
            return Stream.of(loop.body());
        } else if (part instanceof Menu menu) {
            return menu.allArms().stream().map(Arm::body);
        } else if (part instanceof Call call && !call.isShared()) {
            return Stream.of(call.tunnel().body());
        }
        return Stream.empty();
    }

    Stream<Part> parts() {
        return Stream.concat(knots.stream(), Stream.of(shared)).flatMap(knot -> within(knot.body()));
    }

    <T extends Part> Stream<T> all(Class<T> kind) {
        return parts().filter(kind::isInstance).map(kind::cast);
    }

    Stream<Arm> arms() {
        return all(Menu.class).flatMap(menu -> menu.allArms().stream());
    }

    List<Knot> tunnels() {
        return Stream.concat(all(Call.class).filter(call -> !call.isShared()).map(Call::tunnel), Stream.of(shared))
                .toList();
    }

    /** The owners of the variables that hold decisions. */
    List<Integer> decisionVariables() {
        var owners = new ArrayList<Integer>();
        all(Menu.class).filter(Menu::hasVariable).forEach(menu -> owners.add(menu.id()));
        all(Call.class).filter(Call::isShared).forEach(call -> owners.add(call.id()));
        arms().filter(Arm::hasCounter).forEach(arm -> owners.add(arm.id()));
        return owners;
    }

    List<String> variableNames() {
        return Stream.concat(decisionVariables().stream(), all(Roll.class).map(Roll::id))
                .map(this::name)
                .toList();
    }

    Set<Integer> identities() {
        var ids = new HashSet<Integer>();
        parts().forEach(part -> ids.add(part.id()));
        arms().forEach(arm -> ids.add(arm.id()));
        tunnels().forEach(tunnel -> ids.add(tunnel.id()));
        return ids;
    }

    boolean isCounted(int id) {
        return gates.values().stream().anyMatch(gate -> gate.isReadCount() && gate.subject() == id);
    }
}
