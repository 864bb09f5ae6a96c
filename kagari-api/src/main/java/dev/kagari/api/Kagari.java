package dev.kagari.api;

import dev.kagari.api.story.Story;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/**
 * One player's saves of one game, and the place where games start. Thread-safe.
 *
 * <p>An {@link IOException} always means that storage failed; it never stands for an empty slot or a damaged save.
 */
public interface Kagari extends Closeable {
    /** Opens a game's saves with the default wiring, in the system's folder for user data. */
    static Kagari open(String game) throws IOException {
        return builder().game(game).open();
    }

    static Builder builder() {
        return implementation().builder();
    }

    /** Says what a save file holds, without its story. */
    static SaveFile inspect(Path file) throws IOException {
        return implementation().inspect(file);
    }

    /**
     * Reads a story with the engine that knows its file name. Read it once: every game and load can share it.
     *
     * @throws StoryException if the file is missing or is not a sound story
     */
    Story readStory(Path file);

    /** Starts a new game with a random seed. */
    default StoryGame start(Story story) {
        return start(story, Start.random());
    }

    /**
     * Starts a new game and runs it to its first step.
     *
     * @throws StoryException if the start does not fit the story, or the story fails before its first step
     */
    StoryGame start(Story story, Start start);

    /** Lists the slots in use, damaged ones included: manual slots, the quick slot, autosaves, earlier saves. */
    List<SlotEntry> slots() throws IOException;

    /** The number of manual slots. */
    int manualSlots();

    /**
     * Deletes a save for good. Deleting an empty slot succeeds.
     *
     * @throws IllegalArgumentException for a manual slot past the count
     */
    void delete(Slot slot) throws IOException;

    /** Copies a slot's save to a file that any installation of the game can import. Returns what the slot holds. */
    Optional<SaveFile> exportSave(Slot slot, Path file) throws IOException;

    /** Copies a save file into a manual slot or the quick slot. Its first load will replay it in full. */
    ImportResult importSave(Path file, Slot slot, boolean replace) throws IOException;

    /** What outlives saves. */
    Meta meta();

    /** Waits until the autosaves and meta are stored, and fails if any of them could not be. */
    void flush() throws IOException;

    /** Closes the games that are still open, flushes, and releases the storage. If it throws, it can be tried again. */
    @Override
    void close() throws IOException;

    private static Implementation implementation() {
        return ServiceLoader.load(Implementation.class, Kagari.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new WiringException(
                        "Kagari's core is missing. Add kagari-core to the module path or the class path."));
    }

    /** Chooses whose saves to open, and where they live. Set the game, the data folder, or both. */
    interface Builder {
        /** The game's name, which is its namespace and names its default data folder. */
        Builder game(String id);

        /** The player's namespace: any text. */
        Builder player(String id);

        /** The folder that holds all that is stored, created if missing. */
        Builder data(Path folder);

        /** The wiring. The default is {@code novel}. */
        Builder preset(String name);

        /** The name of a backend to use in place of the preset's, such as {@code memory}. */
        Builder backend(String name);

        /** The number of manual slots, in place of the preset's. */
        Builder manualSlots(int count);

        /** The number of autosaves that rotate, in place of the preset's. With 0 there are none. */
        Builder autoSlots(int count);

        /** Hears of trouble that no call can throw, on any thread. By default it goes to {@link System.Logger}. */
        Builder onWarning(Consumer<Warning> listener);

        /** The source of the time that slots show. It decides nothing else. */
        Builder clock(Clock clock);

        /**
         * Opens the storage.
         *
         * @throws WiringException if the choices do not make a wiring
         */
        Kagari open() throws IOException;
    }

    /** What kagari-core provides. Games have no use for it. */
    interface Implementation {
        Builder builder();

        SaveFile inspect(Path file) throws IOException;
    }
}
