package dev.kagari.api.story.landmarks;

import java.util.List;

/**
 * A part of a story that saves refer to by its position, described by what may survive a patch. A save keeps a
 * fingerprint of the landmarks that it has passed, and a load looks for each in the new story.
 *
 * @param id unique in this version of the story. An option's is its {@code Option.id}, unless that is the author's
 * @param before the lines written just before it, nearest first
 * @param text of a line or an option, or the texts among a call's arguments
 * @param after the first texts written inside it or, for a line, the next one
 * @param readers texts that the story shows only after asking whether the player has been here
 * @param logic short terms for what it does, such as the variables that it sets and the places that it goes to
 * @param condition a term for when an option is offered; for a menu, anything if it is offered together with others;
 *     otherwise the empty text
 * @param shape whatever else a translation leaves as it is
 * @param stableId the ID that the author gave an option, or the empty text
 * @param options those of a menu, hidden ones too
 */
public record Landmark(
        Kind kind,
        String id,
        String place,
        List<String> before,
        String text,
        List<String> after,
        List<String> readers,
        List<String> logic,
        String condition,
        String shape,
        String stableId,
        List<Landmark> options) {

    /** What a landmark is. Only two of one kind can be the same. */
    public enum Kind {
        /** A knot or a function, whose ID is its name. It comes first among the landmarks of its place. */
        PLACE,
        MENU,
        OPTION,
        LINE,
        /** A call to which a saved game may have to return. */
        CALL,
        /** Anything else whose visits the story counts, such as a label or a sequence. */
        COUNTER
    }
}
