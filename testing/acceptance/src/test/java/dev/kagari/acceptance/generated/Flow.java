package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Call;
import dev.kagari.acceptance.generated.Part.Ending;
import dev.kagari.acceptance.generated.Part.Loop;
import dev.kagari.acceptance.generated.Part.Menu;
import dev.kagari.acceptance.generated.Part.Scene;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A plot as a graph of places, so that play can go on from any of them. */
final class Flow {
    /**
     * A place and its ways out.
     *
     * @param next what follows the whole part
     * @param inner where each arm leads, or under the part's own ID, where its body begins
     * @param scenes the scenes around it
     */
    record Point(Part part, Place next, Map<Integer, Place> inner, Knot knot, List<Integer> scenes) {}

    private record Context(Knot knot, int caller, Place loop, List<Integer> scenes) {}

    final Plot plot;
    final Place start;

    private final Map<Place, Point> points = new HashMap<>();

    Flow(Plot plot) {
        this.plot = plot;
        Place next = Place.END;
        for (int i = plot.knots().size() - 1; i >= 0; i--) {
            Knot knot = plot.knots().get(i);
            next = link(knot.body(), next, new Context(knot, 0, Place.END, List.of()));
        }
        start = next;
    }

    boolean has(Place place) {
        return points.containsKey(place);
    }

    Point at(Place place) {
        return points.get(place);
    }

    /** The name of the knot, or script function, that holds the place. */
    String knotAt(Place place) {
        return plot.name(at(place).knot().id());
    }

    /** Where this version ends. A later version has the same place, and may go on from it. */
    Place ending() {
        List<Ending> endings = plot.all(Ending.class).toList();
        return new Place(endings.get(endings.size() - 1).id(), 0);
    }

    private Place link(List<Part> parts, Place after, Context context) {
        Place next = after;
        for (int i = parts.size() - 1; i >= 0; i--) {
            Part part = parts.get(i);
            var place = new Place(part.id(), context.caller());
            points.put(place, new Point(part, next, linkInner(part, next, context), context.knot(), context.scenes()));
            next = place;
        }
        return next;
    }

    private Map<Integer, Place> linkInner(Part part, Place next, Context outer) {
        var inner = new HashMap<Integer, Place>();
        if (part instanceof Scene scene) {
            List<Integer> scenes = Stream.concat(outer.scenes().stream(), Stream.of(scene.id()))
                    .toList();
            inner.put(part.id(), link(scene.body(), next, new Context(outer.knot(), 0, outer.loop(), scenes)));
        } else if (part instanceof Loop loop) {
            var context = new Context(outer.knot(), 0, new Place(loop.id(), 0), outer.scenes());
            inner.put(part.id(), link(loop.body(), next, context));
        } else if (part instanceof Call call) {
            var context = new Context(call.tunnel(), call.isShared() ? call.id() : 0, outer.loop(), outer.scenes());
            inner.put(part.id(), link(call.tunnel().body(), next, context));
        } else if (part instanceof Menu menu) {
            for (Arm arm : menu.allArms()) {
                boolean loops = menu.kind() == Menu.Kind.HUB && !arm.exit();
                inner.put(arm.id(), link(arm.body(), loops ? outer.loop() : next, outer));
            }
        }
        return inner;
    }
}
