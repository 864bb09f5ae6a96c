package dev.kagari.core.replay;

import dev.kagari.api.story.Story;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.match.Counterparts;
import dev.kagari.core.match.StoryRelation;
import java.util.Set;

/**
 * A story as it stands to one save: all that a replay or a carry of that save needs to know of the patch.
 *
 * @param wasShared the places that the save's story shared, by today's names
 * @param hostFunctions the names of those that the game offers
 */
record PatchedStory(
        Story story,
        AppliedMigrations declared,
        Counterparts counterparts,
        StoryRelation relation,
        Set<String> wasShared,
        Set<String> hostFunctions) {
    /** Whether several parts of either version call a place. */
    boolean isShared(String place) {
        return wasShared.contains(place) || StoryFeatures.isShared(story, place);
    }

    boolean isTranslated() {
        return relation.isTranslation();
    }

    /** Whether a place is the recorded one, or could be its new name because the recorded one is gone. */
    boolean mayBeSamePlace(String recorded, String now) {
        return recorded.equals(now) || !story.hasPlace(recorded);
    }
}
