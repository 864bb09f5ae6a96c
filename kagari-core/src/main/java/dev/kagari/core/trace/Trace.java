package dev.kagari.core.trace;

import dev.kagari.api.story.Opening;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A game as the path that led to it: its opening, its legs, and the last route, which ends at the saved step.
 *
 * @param origin for a game that was carried, where it begins in place of the opening
 */
public record Trace(Opening opening, @Nullable Origin origin, Chain<Leg> legs, Route last) {
    /** The route to each leg's stop, and then the last. */
    public List<Route> routes() {
        var routes = new ArrayList<Route>(legs.size() + 1);
        legs.toList().forEach(leg -> routes.add(leg.route()));
        routes.add(last);
        return routes;
    }

    /** The text of each option taken. */
    public List<String> selections() {
        return legs.toList().stream()
                .flatMap(leg -> leg.input() instanceof Input.Selection taken ? Stream.of(taken.text()) : Stream.empty())
                .toList();
    }
}
