package dev.kagari.api.state;

import dev.kagari.api.Start;
import dev.kagari.api.Value;
import dev.kagari.api.story.Story;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A game that has more than variables, and registers its parts. What a part holds when it is registered is its
 * <em>authored</em> state. A load, an undo or a return to a line resets every part to that and then applies the moment.
 * If a part throws, all are put back as they were: a load then fails, and the others throw {@link
 * IllegalStateException}.
 *
 * <p>Use it from one thread. A part that is registered after a load takes its saved state then.
 */
public interface SavedGame extends Timeline {
    /**
     * How a game is set up.
     *
     * @param storyHash the version of the game's content, which saves record; or null
     * @param hasAction whether an action still exists. A load drops the backlog's lines whose action does not
     * @param backlogLines how many lines the backlog keeps
     * @param debug whether commits look, once a second, for elements that changed without being marked
     */
    record Options(
            Schema schema, @Nullable String storyHash, Predicate<String> hasAction, int backlogLines, boolean debug) {
        public static final Options DEFAULT = new Options(Schema.FIRST, null, action -> true, 500, false);

        public Options {
            if (backlogLines < 1) {
                throw new IllegalArgumentException("A backlog cannot keep " + backlogLines + " lines. Use 1 or more.");
            }
        }

        public Options withSchema(Schema other) {
            return new Options(other, storyHash, hasAction, backlogLines, debug);
        }

        public Options withStory(String hash, Predicate<String> actions) {
            return new Options(schema, hash, actions, backlogLines, debug);
        }

        public Options withBacklogLines(int lines) {
            return new Options(schema, storyHash, hasAction, lines, debug);
        }

        public Options withDebug(boolean on) {
            return new Options(schema, storyHash, hasAction, backlogLines, on);
        }
    }

    /** Registers the namespace {@code persistent:NAME}. A default that a loaded save lacks is filled in. */
    Namespace persistent(String name, Map<String, Value> defaults);

    /** Registers the namespace {@code local:SCENE}, which {@link #leaveScene} resets. */
    Namespace local(String scene, Map<String, Value> defaults);

    /** Resets the scene's locals, and the elements that it put on stage. */
    void leaveScene(String scene, Element... itsElements);

    /** Registers an element under a static ID, which means the same in every version of the game. */
    Element element(String id, Stateful state);

    /** Registers an element under its position among the unnamed ones. A load says when a patch may have moved those. */
    Element element(Stateful state);

    /** Registers a service. Like the stage and the stacks, it is asked for its state at every commit. */
    void service(String name, Stateful state);

    /**
     * Registers a story as a service of this name. The start gives its functions, variables and migrations.
     *
     * @throws IllegalArgumentException if its engine has no conversations. That of ink has
     */
    Dialogue dialogue(String name, Story story, Start start);

    void stage(Stateful state);

    /** Registers the stack from which the game resumes, and the list of those that run beside it. They load last. */
    void stacks(Stateful main, Stateful async);

    /** Makes a moment of the game as it is now. A manual save does so too if anything has changed, marked or not. */
    void commit(String title);

    /** Commits, and adds a line to the backlog with the game as it is now: call it once the line is on screen. */
    BacklogLine commitLine(String action, @Nullable String speaker, String text, Value details);

    /** Oldest first. It is saved whole, whatever the wiring does to the undo history. */
    List<BacklogLine> backlog();

    /** Returns the game to a line and forgets the later ones, or answers false if there is no such restorable line. */
    boolean restoreToHistory(String token);

    /** Looks at every element, marks those that changed without being marked, and returns their IDs. */
    List<String> findDrift();
}
