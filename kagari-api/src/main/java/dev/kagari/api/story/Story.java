package dev.kagari.api.story;

import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import java.util.List;
import java.util.Set;

/**
 * A story that is ready to run. Thread-safe.
 *
 * <p>A story must be deterministic: the same opening, inputs and host results give the same steps in any process.
 * Traces, replay, rewind and read flags are built on that, and are no concern of the engine.
 */
public interface Story {
    /** The name of the engine. */
    String engine();

    /** A SHA-256 of the story, in hexadecimal. Two stories with one hash must play alike. */
    String hash();

    /** What a save page calls the story, such as its file's name without the ending. */
    default String name() {
        return "";
    }

    /** Whether a step could name this place. It tells a place that was renamed from one that was missed. */
    boolean hasPlace(String place);

    /** Whether a run could make a {@link Draw} with this use or, given one up to its dot, with any that begins so.  */
    default boolean hasDraw(String place, String use) {
        return false;
    }

    /** Whether a {@link Draw} could have this among its callers. */
    default boolean hasCaller(String caller) {
        return false;
    }

    /** The places that the story's beginning never leads to, and that the game must therefore jump to. */
    default List<String> placesEnteredByTheGame() {
        return List.of();
    }

    /** Cheap after the first call. */
    default Outline outline() {
        return Outline.UNKNOWN;
    }

    /** Every step that is written, for a preview's outline. Empty if the engine cannot tell. */
    default List<Site> sites() {
        return List.of();
    }

    /** Whether several parts of the story call this place, so that one choice in it may ask several things. */
    default boolean isShared(String place) {
        return false;
    }

    /**
     * Every landmark, in the order in which they are written, with those of one place together. An engine whose choices
     * have IDs and whose snapshots cannot be carried needs none.
     */
    default List<Landmark> landmarks() {
        return List.of();
    }

    /** The places whose landmarks a snapshot of this story refers to. */
    default Set<String> placesIn(Snapshot snapshot) {
        return Set.of();
    }

    /**
     * Turns a snapshot of another version of this story into one that {@link #restore} takes. It is that of a choice,
     * or a {@linkplain Run#lineSnapshot line's}.
     *
     * @throws StoryException with a phrase that says why, unless it is sure to arrive at that same choice, or at that
     *     line or the next step that is left
     */
    default Snapshot carry(Snapshot old, Carrying save) {
        throw new StoryException(StoryException.Kind.RUNTIME, "its engine's snapshots do not outlive a patch");
    }

    /** Turns an argument as typed on a command line into a value. An engine with typed entries can leave it as text. */
    default Value parseArgument(String text) {
        return Value.of(text);
    }

    /**
     * Spells out what the host left implicit in a new game's opening, such as the only entry. The trace records the
     * result, so that a patch cannot change its meaning.
     *
     * @throws StoryException as {@link #start} does
     */
    default Opening resolve(Opening opening) {
        return opening;
    }

    /**
     * Makes a run that stands before its first step.
     *
     * @throws StoryException of the kind {@code MISSING_ENTRY} or {@code ARGUMENTS} if the opening does not fit
     */
    Run start(Opening opening, Host host);

    /**
     * Makes a run from a snapshot of a story with this hash. Its first {@link Run#advance} returns the step at which
     * the snapshot was taken, with no effects.
     *
     * @throws StoryException if the snapshot is not usable; the trace is then replayed instead
     */
    Run restore(Snapshot snapshot, Host host);
}
