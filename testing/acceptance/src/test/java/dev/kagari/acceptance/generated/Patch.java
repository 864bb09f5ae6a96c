package dev.kagari.acceptance.generated;

import java.util.List;
import java.util.Set;

/**
 * Two versions of a story, and what the judge must know of the edits between them.
 *
 * @param edits each edit in words, beginning with its kind
 * @param displaced the parts that are no landmark, because they have other neighbours or wholly other words
 * @param detached the lines that a load may treat as removed: those that moved with no choice, or were rewritten
 * @param linesUnrecognisable whether all words and the order of lines have changed, so that a line cannot be found
 */
record Patch(
        Flow before,
        Flow after,
        List<String> edits,
        Set<Integer> displaced,
        Set<Integer> detached,
        boolean linesUnrecognisable) {

    static Patch generate(long seed) {
        return new Patcher(seed).patch();
    }

    static Patch none(Flow flow) {
        return new Patch(flow, flow, List.of(), Set.of(), Set.of(), false);
    }

    /** Whether the place is in the new version, and where it was. */
    boolean keeps(Place place) {
        return before.has(place) && after.has(place) && !displaced.contains(place.part());
    }

    /** A script's lines and calls are known by their words alone, so it may refuse a translation that does more. */
    boolean isRevisedTranslation() {
        return edits.size() > 1 && edits.stream().anyMatch(edit -> edit.startsWith("translate"));
    }
}
