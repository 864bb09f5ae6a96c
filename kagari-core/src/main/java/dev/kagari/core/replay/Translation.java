package dev.kagari.core.replay;

import dev.kagari.api.StoryException;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Replays a trace by position, on a story whose words have changed and whose every turn is as it was. Any other place or
 * option, or a text that has moved, rules that out.
 */
final class Translation {
    // Names, numbers and "…" come through a translation as they are.
    private static final double MOST_UNCHANGED = 0.3;
    private static final int FEWEST_CHANGED = 4;
    private static final int PLAINLY_NOT = 8;

    private final Walker walker;
    private final RecordedHost host;
    private int changed;
    private int unchanged;
    private int menusTranslated;
    /** Whether an option that was taken has changed in a menu that has not. */
    private boolean mayBeReplaced;

    private Translation(Walker walker, RecordedHost host) {
        this.walker = walker;
        this.host = host;
    }

    /** {@code inPart} also takes a story of which only some menus have changed, each whole and with its prompt. */
    static Optional<Playthrough> replay(Story story, Itinerary saved, Set<String> hostFunctions, boolean inPart) {
        var host = new RecordedHost(story, saved.routes(), hostFunctions);
        try {
            var translation = new Translation(new Walker(story, saved.trace(), host), host);
            return translation.follow(saved.routes(), saved.legs(), inPart)
                    ? Optional.of(translation.walker.play())
                    : Optional.empty();
        } catch (Stopped | StoryException e) {
            return Optional.empty();
        }
    }

    private boolean follow(List<Route> routes, List<Leg> legs, boolean inPart) throws Stopped {
        for (int i = 0; i < routes.size(); i++) {
            Route route = routes.get(i);
            int end = walker.progress().index() + route.steps();
            // A translator may split or join a line or two on the way to a menu.
            int slack = route.stop() instanceof Stop.Line || route.steps() == 0 ? 0 : Math.max(1, route.steps() / 4);
            while (walker.progress().index() < end + slack && walker.canAdvance()) {
                walker.advance();
            }
            if (walker.progress().index() < end - slack
                    || !agrees(route, walker.progress().route())
                    || (unchanged > changed + PLAINLY_NOT && (mayBeReplaced || !inPart))) {
                return false;
            }
            host.follow(i + 1);
            Input input = i < legs.size() ? legs.get(i).input() : null;
            if (input instanceof Input.Selection taken) {
                var now = Input.Selection.of((Step.Choice) walker.step(), taken.index());
                if (!now.id().equals(taken.id())) {
                    return false;
                }
                mayBeReplaced |= !now.text().equals(taken.text())
                        && !isTranslated(route, walker.progress().route());
                walker.give(now);
            } else if (input != null) {
                walker.give(input);
            }
        }
        return changed >= FEWEST_CHANGED
                && (unchanged <= MOST_UNCHANGED * (changed + unchanged)
                        || (inPart && menusTranslated > 0 && !mayBeReplaced));
    }

    private static boolean isTranslated(Route then, Route now) {
        return then.stop() instanceof Stop.Menu before
                && now.stop() instanceof Stop.Menu after
                && Collections.disjoint(before.options(), after.options())
                && then.lead() != null
                && !then.lead().equals(now.lead());
    }

    private boolean agrees(Route then, Route now) {
        menusTranslated += isTranslated(then, now) ? 1 : 0;
        if (!count(then.leads(), now.leads())
                || !count(then.response().parts(), now.response().parts())) {
            return false;
        } else if (then.stop() instanceof Stop.Menu before && now.stop() instanceof Stop.Menu after) {
            return before.place().equals(after.place())
                    && Objects.equals(before.id(), after.id())
                    && before.options().size() == after.options().size()
                    && count(before.options(), after.options());
        } else if (then.stop() instanceof Stop.Line before && now.stop() instanceof Stop.Line after) {
            return before.place().equals(after.place())
                    && (before.text().equals(after.text())
                            || !then.response().parts().contains(after.text()))
                    && count(List.of(before.text()), List.of(after.text()));
        }
        return then.stop().equals(now.stop());
    }

    /** Answers false if a text has moved, which no translation does. */
    private boolean count(List<Print> then, List<Print> now) {
        for (int i = 0; i < then.size(); i++) {
            if (i < now.size() && then.get(i).equals(now.get(i))) {
                unchanged++;
            } else if (now.contains(then.get(i))) {
                return false;
            } else {
                changed++;
            }
        }
        return true;
    }
}
