package dev.kagari.core.game;

import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Meta;
import dev.kagari.api.SaveFile;
import dev.kagari.api.Settings;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Warning;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.Schema;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.story.Story;
import dev.kagari.api.sync.Fork;
import dev.kagari.core.engine.StoryEngines;
import dev.kagari.core.exchange.ForeignFormats;
import dev.kagari.core.exchange.ImportExport;
import dev.kagari.core.exchange.OldSaveFile;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.player.StoredSettings;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Kagari from the time it is opened until it is closed. */
public final class DefaultKagari implements Kagari {
    private final StoryEngines engines;
    private final SaveStore store;
    private final GameContext context;
    private final ImportExport exchange;
    private final Closeable resources;
    private final Set<GameSession> games = Collections.synchronizedSet(new LinkedHashSet<>());
    private final ShutdownHook exit;

    private DefaultKagari(
            StoryEngines engines, GameContext context, ForeignFormats formats, ShutdownHook exit, Closeable resources) {
        this.exit = exit;
        this.engines = engines;
        this.store = context.store();
        this.context = context;
        this.exchange = new ImportExport(store, formats, context.listeners(), context.game(), context::now);
        this.resources = resources;
    }

    /** Opens the store. {@code resources} is closed last, when nothing is left to write. */
    public static DefaultKagari open(
            StoryEngines engines, GameContext context, ForeignFormats formats, ShutdownHook exit, Closeable resources) {
        context.store().open();
        var kagari = new DefaultKagari(engines, context, formats, exit, resources);
        exit.watch(kagari);
        return kagari;
    }

    @Override
    public Story readStory(Path file) {
        return engines.read(file);
    }

    @Override
    public Story readStory(String name, InputStream content) {
        return engines.read(name, content);
    }

    /** Imports those of the files that no launch has imported yet. */
    public void takeOver(List<OldSaveFile> files) {
        var taken = new StoredSettings(store.meta(), StoredSettings.TAKEN_OVER, context.clock());
        files.forEach(file -> file.takeOver(
                exchange,
                taken,
                () -> new StoredSettings(store.device(), StoredSettings.TAKEN_OVER, context.clock()),
                context.listeners()));
    }

    @Override
    public Optional<Slot> newest() throws IOException {
        return store().newest();
    }

    @Override
    public Settings settings() {
        return new StoredSettings(store.meta(), StoredSettings.OF_GAME, context.clock());
    }

    @Override
    public Settings deviceSettings() {
        return new StoredSettings(store().device(), StoredSettings.OF_GAME, context.clock());
    }

    @Override
    public StoryGame start(Story story, Start start) {
        context.requireOpen();
        var game = new StorySession(story, start, context, games::remove);
        games.add(game);
        game.exitIfEnded();
        return game;
    }

    @Override
    public StateGame startState(Schema schema) {
        return startState(schema, null);
    }

    @Override
    public SavedGame startSavedGame(SavedGame.Options options) {
        return new PartsSession(startState(options.schema(), options.storyHash()), options, context);
    }

    @Override
    public List<SlotEntry> slots() throws IOException {
        return store().list();
    }

    @Override
    public Optional<Slot> find(SlotEntry listed) throws IOException {
        return store().find(listed);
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
        context.requireOpen();
        return exchange.export(slot, file);
    }

    @Override
    public Optional<SaveFile> exportSave(Slot slot, Path file, String format, Map<String, String> settings)
            throws IOException {
        context.requireOpen();
        return exchange.export(slot, file, format, settings);
    }

    @Override
    public ImportResult importSave(Path file, Slot slot, boolean replace) throws IOException {
        context.requireOpen();
        return exchange.importSave(file, slot, replace, null, false);
    }

    @Override
    public ImportResult importSave(Path file, Slot slot, boolean replace, int pick) throws IOException {
        context.requireOpen();
        return exchange.importSave(file, slot, replace, pick, false);
    }

    @Override
    public ImportResult importFromOtherGame(Path file, Slot slot, boolean replace) throws IOException {
        context.requireOpen();
        return exchange.importSave(file, slot, replace, null, true);
    }

    @Override
    public Meta meta() {
        return store.meta().meta();
    }

    @Override
    public void sync() throws IOException {
        store().sync();
    }

    @Override
    public List<Fork> forks() throws IOException {
        return store().forks();
    }

    @Override
    public boolean pick(Fork fork, SlotEntry.Saved choice) throws IOException {
        return store().pick(fork, choice);
    }

    @Override
    public void flush() throws IOException {
        openGames().forEach(GameSession::awaitSaves);
        store().flush();
    }

    @Override
    public void pause() throws IOException {
        context.requireOpen();
        openGames().forEach(GameSession::pause);
        openGames().forEach(GameSession::autosaveInterim);
        flush();
        store.autosaves().makeLastWhole();
    }

    @Override
    public synchronized void close() throws IOException {
        if (context.tasks().isStopped()) {
            return;
        }
        openGames().forEach(GameSession::close);
        // If this fails, all stays open, so that another close or the exit hook can try again.
        store.flushBeforeQuitting();
        abandon();
    }

    @Override
    public synchronized void abandon() throws IOException {
        if (!context.tasks().isStopped()) {
            context.tasks().stop();
            exit.forget(this);
            resources.close();
        }
    }

    private StateSession startState(Schema schema, @Nullable String storyHash) {
        context.requireOpen();
        var game = new StateSession(context, schema, storyHash, games::remove);
        games.add(game);
        return game;
    }

    private SaveStore store() {
        context.requireOpen();
        return store;
    }

    private List<GameSession> openGames() {
        return List.of(games.toArray(new GameSession[0]));
    }

    /** Closes nothing, since the game's own hooks may still want to save. */
    void saveAtExit() {
        try {
            for (GameSession game : openGames()) {
                game.autosaveAtExit();
            }
            store.flushBeforeQuitting();
        } catch (IOException e) {
            context.listeners().warn(Warning.Kind.AUTOSAVE_FAILED, String.valueOf(e.getMessage()), e);
        }
    }
}
