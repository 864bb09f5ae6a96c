package dev.kagari.core.game;

import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Meta;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.store.SaveStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Kagari from the time it is opened until it is closed. */
public final class OpenKagari implements Kagari {
    private final Engines engines;
    private final SaveStore store;
    private final Clock clock;
    private final Consumer<Warning> warnings;
    private final Closeable resources;
    private final Set<Session> games = Collections.synchronizedSet(new LinkedHashSet<>());
    private final Thread exitHook = new Thread(this::saveAtExit, "kagari-exit");
    private volatile boolean closed;

    private OpenKagari(Engines engines, SaveStore store, Clock clock, Consumer<Warning> warnings, Closeable resources) {
        this.engines = engines;
        this.store = store;
        this.clock = clock;
        this.warnings = warnings;
        this.resources = resources;
    }

    /** Opens the store. {@code resources} is closed last, when nothing is left to write. */
    public static Kagari open(
            Engines engines, SaveStore store, Clock clock, Consumer<Warning> warnings, Closeable resources) {
        store.open();
        var kagari = new OpenKagari(engines, store, clock, warnings, resources);
        // Ctrl-C, or a game that never calls close, must not cost the player anything.
        Runtime.getRuntime().addShutdownHook(kagari.exitHook);
        return kagari;
    }

    @Override
    public Story readStory(Path file) {
        return engines.read(file);
    }

    @Override
    public StoryGame start(Story story, Start start) {
        var game = new Session(story, start, store(), clock, warnings, games::remove);
        games.add(game);
        game.exitIfEnded();
        return game;
    }

    @Override
    public List<SlotEntry> slots() throws IOException {
        return store().list();
    }

    @Override
    public int manualSlots() {
        return store.manualSlots();
    }

    @Override
    public void delete(Slot slot) throws IOException {
        store().delete(slot);
    }

    @Override
    public Optional<SaveFile> exportSave(Slot slot, Path file) throws IOException {
        Optional<byte[]> bytes = store().read(slot);
        Optional<SaveFile> save = bytes.map(SaveFiles::describe);
        if (save.isPresent() && !(save.get() instanceof SaveFile.Unreadable)) {
            SaveFiles.write(file, bytes.orElseThrow());
        }
        return save;
    }

    @Override
    public ImportResult importSave(Path file, Slot slot, boolean replace) throws IOException {
        store().requireWritable(slot);
        try {
            byte[] bytes = SaveFiles.read(file);
            Envelope envelope = SaveFormat.decode(bytes).envelope();
            return store.put(slot, SaveFormat.markImported(bytes), envelope.lineage(), replace)
                    ? new ImportResult.Imported(envelope.info())
                    : new ImportResult.Occupied();
        } catch (UnreadableException e) {
            return new ImportResult.Unreadable(e.problem());
        }
    }

    @Override
    public Meta meta() {
        return store.meta().meta();
    }

    @Override
    public void flush() throws IOException {
        store().flush();
    }

    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        openGames().forEach(Session::close);
        // If this fails, all stays open, so that another close or the exit hook can try again.
        store.flush();
        closed = true;
        removeExitHook();
        resources.close();
    }

    private SaveStore store() {
        if (closed) {
            throw new IllegalStateException("Kagari is closed.");
        }
        return store;
    }

    private List<Session> openGames() {
        return List.of(games.toArray(new Session[0]));
    }

    private void removeExitHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (IllegalStateException e) {
            // The program is already exiting, and the hook will find nothing to do.
        }
    }

    /** Closes nothing, since the game's own hooks may still want to save. */
    private void saveAtExit() {
        try {
            for (Session game : openGames()) {
                game.autosaveAtExit();
            }
            store.flush();
        } catch (IOException e) {
            warnings.accept(new Warning(Warning.Kind.AUTOSAVE_FAILED, String.valueOf(e.getMessage())));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
