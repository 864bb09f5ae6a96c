package dev.kagari.core.replay;

import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Drawn;
import dev.kagari.core.trace.HostResult;
import dev.kagari.core.trace.Route;
import java.util.List;

/** What has come into a story since its last input: the host's results, and its own draws. */
record Heard(Chain<HostResult> results, Chain<Drawn> draws) {
    static final Heard NOTHING = new Heard(Chain.empty(), Chain.empty());

    static Heard on(Route route) {
        return route.results().isEmpty() && route.draws().isEmpty()
                ? NOTHING
                : new Heard(Chain.of(route.results()), Chain.of(route.draws()));
    }

    List<HostResult> resultList() {
        return results.isEmpty() ? List.of() : results.toList();
    }

    List<Drawn> drawList() {
        return draws.isEmpty() ? List.of() : draws.toList();
    }
}
