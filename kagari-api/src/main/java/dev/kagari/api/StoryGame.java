package dev.kagari.api;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A story in play. Thread-safe. It autosaves on entering a choice or a question, a few seconds after any other change, and when it is closed.
 *
 * <p>A call that fails leaves the game as it was. It throws {@link StoryException} if the story is at fault,
 * {@link IllegalStateException} if the call does not suit the position, and {@link IllegalArgumentException} for an
 * index, slot or name that does not exist.
 */
public interface StoryGame extends Saveable, AutoCloseable {
    Position position();

    /** Leaves the current line. */
    Position next();

    /** Takes an option of the current choice, counting from 0. */
    Position choose(int option);

    /** Answers the current question. */
    Position answer(String text);

    /** Leaves the current line, if any, and goes on to the first unread line, choice, question or the end. */
    Position skip();

    /**
     * Every step so far, the current one last. The first call after a load may replay the game.
     *
     * @throws StoryException if that replay leads elsewhere and the game cannot be carried. It stays as it is
     */
    List<BacklogEntry> backlog();

    /** Returns to an entry of the backlog and forgets what came after it. Meta stays as it is. */
    Position rewind(int entry);

    /** Returns to the step before this one. */
    Position back();

    /** The story's global variables, sorted by name. */
    Map<String, Value> variables();

    /**
     * Tells the observer a global variable's new value after each step, load or rewind that changes it, on the thread that
     * caused that. A replay tells it nothing.
     */
    void observe(String variable, Consumer<Value> observer);

    Screen screen();

    /** Sets a global variable. Like all that the host gives the story, this is recorded, and a load repeats it. */
    void set(String variable, Value value);

    /** Calls a function of the story. The position stays as it is. */
    CallResult call(String function, Value... arguments);

    /** Leaves the current step for a named part of the story, such as an ink knot. */
    Position jump(String target, Value... arguments);

    /** Leaves the current step for the next step of another flow. The main flow's name is the empty text. */
    Position switchFlow(String flow);

    /** Switches to a flow, which may be new, and jumps to a part of the story in it. */
    Position switchFlow(String flow, String target, Value... arguments);

    /** Forgets a flow other than the current one and the main one. */
    void removeFlow(String flow);

    /**
     * Has each save and autosave ask the camera for a picture of the screen, on the thread that causes it. A camera that
     * fails costs only the picture.
     */
    void takeThumbnails(Supplier<Thumbnail> camera);

    /** Autosaves what is new, as closing would, for a game that is being put aside. {@link Kagari#flush} waits for it. */
    void autosaveNow();

    /**
     * Replaces this game with a saved one, or changes nothing and says why not. If replay stops or is in doubt, the save
     * is {@linkplain #carry carried}, unless the wiring forbids that.
     */
    default LoadResult load(Slot slot) throws IOException {
        return load(slot, loaded -> true);
    }

    /** Loads the {@linkplain Kagari#newest newest} save. */
    LoadResult loadNewest() throws IOException;

    /** Loads a save only if {@code accept} agrees with what the load inferred and found changed. */
    LoadResult load(Slot slot, Predicate<LoadResult.Loaded> accept) throws IOException;

    /**
     * Loads as far as a save fits, and stops where the player has to decide. Unless it fits all the way, the game is then
     * a new playthrough, whose autosaves never replace the old one's. Its saves hold the rest of the recovery. The story's
     * calls that the save has no result for go to the game's functions.
     */
    Recovery recover(Slot slot) throws IOException;

    /**
     * Replays the rest of a save that is being recovered, once the player has decided. It passes over the few selections
     * that belonged to a branch left behind, and may stop again.
     */
    Recovery resume();

    /**
     * Starts from a save's snapshot in place of its trace, if the engine can and the saved place is still there. The
     * backlog before that snapshot can be read but not returned to.
     */
    LoadResult carry(Slot slot) throws IOException;

    /** Whether {@link #carry} would succeed. */
    boolean canCarry(Slot slot) throws IOException;

    /** Autosaves what is new and ends the game. {@link Kagari#flush} waits for that autosave. Safe to repeat. */
    @Override
    void close();
}
