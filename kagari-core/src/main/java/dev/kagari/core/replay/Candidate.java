package dev.kagari.core.replay;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.List;

/**
 * An option that might be the recorded one. Each number is a likeness, from 0 to 1.
 *
 * @param text of its text to the recorded option's
 * @param response of what it leads to, to the first thing that the recorded option led to
 * @param eventually the same, even if it says something of its own first, as a replacement would
 * @param further of what it leads to, to the second thing that the recorded option did
 * @param onlyEcho whether it repeats its text, where the save knows no more than that the recorded option did
 */
record Candidate(
        int index, double text, double response, double eventually, double further, Body body, boolean onlyEcho) {
    // A line further on has more chances to be alike by accident.
    private static final double LATER = 0.1;

    // Two options may lead to one line, which is written in only one of them.
    private static final double BORROWED = 0.25;

    /** What has become of the first thing that the recorded option led to, if it is not found. */
    enum Body {
        /** Nothing can be told. */
        UNKNOWN,
        /** The option goes on without it, and says nothing new. */
        GONE,
        /** The option says something else altogether. */
        OTHER
    }

    /** Compares an option and the steps that it leads to with a recorded option and the route that followed that. */
    static Candidate weigh(int index, Print option, List<Step> steps, Print recorded, Route following) {
        double text = recorded.likeness(option);
        Response whole = Response.of(steps, Integer.MAX_VALUE);
        Response before = following.response().withoutEchoOf(recorded);
        Response after = whole.withoutEchoOf(option);
        List<Print> then = before.parts();
        List<Print> now = after.parts();
        if (then.isEmpty() && following.stop() instanceof Stop.Line) {
            return new Candidate(
                    index,
                    text,
                    0,
                    0,
                    0,
                    Body.UNKNOWN,
                    now.size() < whole.parts().size());
        }
        boolean speaksFirst = after.own() > 0;
        double sameStop = Evidence.endLikeness(following.stop(), steps);
        if (then.isEmpty()) {
            return new Candidate(index, text, speaksFirst ? 0 : sameStop, sameStop, 0, Body.UNKNOWN, false);
        }
        boolean wasOwn = before.own() > 0;
        double response = 0;
        for (int i = 0; i < (speaksFirst ? after.own() : now.size()); i++) {
            response = Math.max(response, then.get(0).likeness(now.get(i)) - (i == 0 ? 0 : LATER));
        }
        response *= speaksFirst && !wasOwn ? BORROWED : 1;
        double eventually = Evidence.best(then.get(0), now);
        Body body = Body.UNKNOWN;
        if (!speaksFirst || (wasOwn && then.size() > 1 && then.get(1).likeness(now.get(0)) >= Evidence.ALIKE)) {
            body = Body.GONE;
        } else if (wasOwn && eventually < Evidence.RELATED) {
            body = Body.OTHER;
        }
        double further = then.size() > 1 ? Evidence.best(then.get(1), now) : sameStop;
        return new Candidate(index, text, response, eventually, further, body, false);
    }

    double score() {
        return text + 0.7 * response + 0.3 * eventually + 0.3 * further;
    }
}
