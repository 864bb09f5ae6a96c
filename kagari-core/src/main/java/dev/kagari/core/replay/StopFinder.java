package dev.kagari.core.replay;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;

/** Tells whether a replay has reached a choice, question or end at which no selection was recorded. */
final class StopFinder {
    private final Walker walker;
    private final Route route;

    StopFinder(Walker walker, Route route) {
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
        if (step instanceof Step.End && !Evidence.allLeadsFit(route, walker.progress())) {
            walker.infer("The story now ends differently than it did.");
        }
        return true;
    }

    private boolean isSameMenu(Stop.Menu menu, Step.Choice choice) {
        Progress now = walker.progress();
        int offered = Evidence.offered(menu, choice);
        boolean allOffered = offered == menu.options().size();
        if (!(allOffered && Evidence.leadsAreSame(route, now)) && Evidence.comesLater(route, now, walker.probe(0))) {
            return false;
        }
        boolean samePlace = menu.place().equals(choice.place());
        boolean placeFits = walker.mayBeSamePlace(menu.place(), choice.place());
        boolean sameLead = Evidence.leadFits(route, now);
        boolean leadFits = sameLead || (route.lead() == null && now.lead() == null);
        if (placeFits && Evidence.allLeadsFit(route, now) && (sameLead ? offered > 0 : allOffered && leadFits)) {
            return true;
        }
        boolean sameShape = menu.options().size() == choice.options().size();
        boolean inferred = Evidence.likeness(menu, choice) >= Evidence.ALIKE
                ? placeFits || sameLead || allOffered
                : (sameLead ? placeFits : samePlace && (leadFits || offered > 0 || sameShape))
                        && (offered > 0 || Evidence.isLone(choice) == menu.isLone());
        if (inferred) {
            walker.infer(
                    "The saved choice, or what leads to it, has changed; it is now " + Wording.found(choice) + ".");
        }
        return inferred;
    }
}
