package dev.kagari.core.replay;

import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;

/** Tells whether a replay has reached a choice, question or end at which no selection was recorded. */
final class StopFinder {
    private final Story story;
    private final Walker walker;
    private final Route route;

    StopFinder(Story story, Walker walker, Route route) {
        this.story = story;
        this.walker = walker;
        this.route = route;
    }

    /** Notes an inference if the answer is yes but not certain. */
    boolean isHere() {
        Step step = walker.step();
        if (route.stop() instanceof Stop.Menu menu && step instanceof Step.Choice choice) {
            return menu.id() != null ? menu.id().equals(choice.id()) : isSameMenu(menu, choice);
        }
        if (!route.stop().is(step)) {
            return false;
        }
        if (step instanceof Step.End && route.lead() != null && !Evidence.leadFits(route, walker.progress())) {
            walker.infer("The story now ends on other words than it did.");
        }
        return true;
    }

    private boolean isSameMenu(Stop.Menu menu, Step.Choice choice) {
        int offered = Evidence.offered(menu, choice);
        boolean samePlace = menu.place().equals(choice.place());
        boolean placeFits = samePlace || !story.hasPlace(menu.place());
        boolean sameLead = Evidence.leadFits(route, walker.progress());
        boolean leadFits =
                sameLead || (route.lead() == null && walker.progress().lead() == null);
        boolean allOffered = offered == menu.options().size();
        if (placeFits && ((offered > 0 && sameLead) || (allOffered && leadFits))) {
            return true;
        }
        boolean sameShape = menu.options().size() == choice.options().size();
        double likeness = Evidence.likeness(menu, choice);
        boolean inferred = likeness >= Evidence.ALIKE
                ? placeFits || sameLead || allOffered
                : placeFits
                        && (leadFits || offered > 0 || sameShape)
                        && (offered > 0 || Evidence.isLone(choice) == menu.isLone())
                        // A choice that a patch puts just before the saved one has its place and its lead.
                        && Evidence.endLikeness(menu, walker.probe(0)) <= Math.max(likeness, Evidence.ALIKE);
        if (inferred) {
            walker.infer("The saved choice has changed; it is now " + Wording.found(choice) + ".");
        }
        return inferred;
    }
}
