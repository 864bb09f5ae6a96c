package dev.kagari.api;

import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.Checkup;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.api.preview.Studio;
import dev.kagari.api.state.OldSaveReader;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.Schema;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.Write;
import dev.kagari.api.story.Story;
import dev.kagari.api.sync.CopyJob;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.api.sync.Fork;
import dev.kagari.api.sync.Move;
import dev.kagari.api.tooling.Implementation;
import dev.kagari.api.wiring.Wiring;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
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
        return Implementation.find().builder();
    }

    /** Says what a save file holds, without its story. */
    static SaveFile inspect(Path file) throws IOException {
        return builder().inspect(file);
    }

    /**
     * Reads a story with the engine that knows its file name. Read it once: every game and load can share it.
     *
     * @throws StoryException if the file is missing or is not a valid story
     */
    Story readStory(Path file);

    /** The same from a stream, such as a resource, which it closes. {@code name} is that of a file, and picks the engine. */
    Story readStory(String name, InputStream content);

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

    /** Starts a game that commits its state, with no versions of that state but the first. */
    default StateGame startState() {
        return startState(Schema.FIRST);
    }

    /** Starts a game that commits its state, and migrates the older saves that it loads. */
    StateGame startState(Schema schema);

    /** Starts a game that registers its parts. */
    SavedGame startSavedGame(SavedGame.Options options);

    /** Lists the slots in use, damaged ones included: manual slots, the quick slot, named slots, autosaves, earlier saves. */
    List<SlotEntry> slots() throws IOException;

    /**
     * Where the save is now that an entry of {@link #slots} stands for, or empty if it has gone or been replaced. An autosave
     * or another device can change the slots under an open page, so ask before acting on one of its entries.
     *
     * <p>Pass the entry itself, not a copy. Load or delete the very slot that this returns: it follows its autosave if that
     * moves again.
     */
    Optional<Slot> find(SlotEntry listed) throws IOException;

    /**
     * The slot that "Continue" should load: the newest autosave, or a manual save that went on from it. With no autosave it
     * is the manual save with the latest time, and with no save at all it is empty.
     */
    Optional<Slot> newest() throws IOException;

    /** The number of manual slots. */
    int manualSlots();

    /**
     * Deletes a save for good. Deleting an empty slot succeeds.
     *
     * @throws IOException of the kind {@code CONFLICT} if another copy of the game has moved the autosaves since they were listed
     * @throws IllegalArgumentException for a manual slot past the count
     */
    void delete(Slot slot) throws IOException;

    /** Copies a slot's save to a file that any installation of the game can import. Returns what the slot holds. */
    Optional<SaveFile> exportSave(Slot slot, Path file) throws IOException;

    /**
     * Writes a state game's save for another engine. What that cannot hold as it is comes as a warning.
     *
     * @param format the name of an exporter, such as {@code sugarcube}
     * @throws IllegalArgumentException if there is no such exporter, or it cannot take this save with these settings
     */
    Optional<SaveFile> exportSave(Slot slot, Path file, String format, Map<String, String> settings) throws IOException;

    /**
     * Copies a save file, Kagari's or another engine's, into a manual slot or the quick slot. The first load of a story's
     * save will replay it in full.
     */
    ImportResult importSave(Path file, Slot slot, boolean replace) throws IOException;

    /** Imports one save of a file that holds {@linkplain ImportResult.Several several}, counting from 0. */
    ImportResult importSave(Path file, Slot slot, boolean replace, int pick) throws IOException;

    /**
     * Imports a state that a game of another name wrote, as a sequel or the full game after its demo does. {@link
     * #importSave} refuses such a file.
     */
    ImportResult importFromOtherGame(Path file, Slot slot, boolean replace) throws IOException;

    /** What outlives saves. */
    Meta meta();

    /** The player's settings, which follow them to their other devices. Of two changes to one, the later stands. */
    Settings settings();

    /** This device's settings, such as the screen's size, which a {@code synced} backend never sends. */
    Settings deviceSettings();

    /**
     * Waits until every {@code synced} backend has sent and received all that it can. They also do so by themselves, in the
     * background.
     *
     * @throws IOException with a {@linkplain dev.kagari.api.storage.StorageException#kindOf kind} if a remote says why
     */
    void sync() throws IOException;

    /** Lists the saves that two devices made for one slot, between which the player has not picked. */
    List<Fork> forks() throws IOException;

    /**
     * Ends a fork: the choice has the slot, and the other stays as an earlier save. It loads nothing.
     *
     * @return false, with nothing changed, if the fork is no longer as it was listed
     */
    boolean pick(Fork fork, SlotEntry.Saved choice) throws IOException;

    /** Waits until the saves, meta, settings and persisted history are stored, and fails if any of them could not be. */
    void flush() throws IOException;

    /**
     * For when the application goes to the background, where it may be killed: autosaves what is new in every open game,
     * and flushes. The games stay open.
     */
    void pause() throws IOException;

    /** Closes the games that are still open, flushes, and releases the storage. If it throws, it can be tried again. */
    @Override
    void close() throws IOException;

    /** Closes without flushing, and so gives up what could not be stored: for a player whose store is gone for good. */
    void abandon() throws IOException;

    /** Chooses whose saves to open, and where they live. Set the game, the data folder, or both. */
    interface Builder {
        /** The game's name, which is its namespace and names its default data folder. */
        Builder game(String id);

        /** The player's namespace: any text. */
        Builder player(String id);

        /** The folder that holds all that is stored, created if missing. */
        Builder data(Path folder);

        /** The preset, in place of the one that the wiring names: {@code novel}, the default, or another. */
        Builder preset(String name);

        /** The wiring, written in Java. */
        Builder wiring(Wiring wiring);

        /** The wiring, from a YAML or JSON file. */
        Builder config(Path file);

        /** A folder of provider jars, to be loaded into a module layer of their own. */
        Builder plugins(Path folder);

        /** Uses a backend of the game's own for the store of this name. Kagari does not close it. */
        Builder use(String store, Backend backend);

        /** Supplies an object that providers can ask for by its type, such as a {@code DataSource}. */
        <T> Builder provide(Class<T> type, T object);

        /** The name of a backend to use in place of the preset's, such as {@code memory}. */
        Builder backend(String name);

        /** The number of manual slots, in place of the wiring's. */
        Builder manualSlots(int count);

        /** The number of autosaves that each branch keeps, in place of the wiring's. With 0 there are none. */
        Builder autoSlots(int count);

        /** Hears of trouble that no call can throw, on any thread. By default it goes to {@code java.util.logging}. */
        Builder onWarning(Consumer<Warning> listener);

        /** Hears of each attempt to store something, on the thread that made it. It must not wait for Kagari. */
        Builder onWrite(Consumer<Write> listener);

        /** Hears of all that a {@code synced} backend sends or receives, on its thread. It must not wait for Kagari. */
        Builder onSync(Consumer<Move> listener);

        /**
         * Has the first launch that finds a file import it, with one of Kagari's importers. The file stays as it is. If the
         * slot is in use, the save goes to a slot with the file's name. Call it once for each file that the game may have written.
         */
        Builder takeOver(Path file, Slot slot);

        /** The same with a reader of the game's own. */
        Builder takeOver(Path file, Slot slot, OldSaveReader reader);

        /** The source of the time that slots show. It never decides which save replaces which. */
        Builder clock(Clock clock);

        /** The time that timings, retries and timeouts go by, for a test. */
        Builder scheduler(Scheduler scheduler);

        /** Runs the background writes. It needs a thread for each branch, or one that stalls delays others. */
        Builder executor(Executor executor);

        /**
         * Tries saves on a new story, with this builder's plugins and the wiring's codecs. It opens no storage.
         *
         * @throws StoryException if a story is invalid, or the old one cannot start as the check says
         * @throws WiringException if a migration names nothing in the new story
         */
        CheckReport checkPatch(PatchCheck check) throws IOException;

        /** Reads and previews stories, with this builder's plugins. It opens no storage. */
        Studio studio();

        /** Says what a save file holds, with the wiring's codecs and so its key. */
        SaveFile inspect(Path file) throws IOException;

        /**
         * Opens the storage.
         *
         * @throws WiringException if the choices do not make a wiring
         */
        Kagari open() throws IOException;

        /** Opens the storage for many players, as a server does. The builder's own player plays no part. */
        Players openForPlayers() throws IOException;

        /**
         * Copies saves between two of the wiring's backends, and reads each back. It removes nothing from either, and a copy that
         * was cut short goes on when it is run again.
         */
        CopyReport copy(CopyJob job, Consumer<CopyReport> progress) throws IOException;

        /**
         * Reads every save of the builder's player if it has one, or else of all players.
         *
         * @param repairs whether also to mend a branch from a valid one, sync, and clear what a crash left behind
         */
        Checkup doctor(boolean repairs) throws IOException;

        /**
         * Waits for the player to sign in to the account in which one of the wiring's backends is.
         *
         * @param browser shows the player the service's page, and returns without waiting
         */
        void signIn(String store, Consumer<URI> browser) throws IOException;
    }
}
