package dev.kagari.core.game;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import dev.kagari.api.Divergence;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.api.diff.Patch;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.History;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Schema;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.core.exchange.SaveFiles;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.history.Backlog;
import dev.kagari.core.player.Journal;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Provenance;
import dev.kagari.core.save.SaveBody;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A state game in play: its history, and the autosave of each change to it. */
final class StateSession implements StateGame, GameSession {
    private final GameContext services;
    private final Schema schema;
    private final @Nullable String storyHash;
    private final Consumer<GameSession> onClose;
    private @Nullable History history;
    private Backlog backlog = Backlog.EMPTY;
    private Provenance provenance;
    private LineageTracker lineageTracker = LineageTracker.ofNewGame();
    private JournalCursor journalCursor = new JournalCursor();
    private int commits;
    private ThumbnailSource camera = ThumbnailSource.NONE;
    private boolean closed;

    StateSession(GameContext services, Schema schema, @Nullable String storyHash, Consumer<GameSession> onClose) {
        this.services = services;
        this.schema = schema;
        this.storyHash = storyHash;
        this.onClose = onClose;
        provenance = new Provenance(
                services.now(), schema.version(), storyHash, "", Value.Fields.EMPTY, Provenance.Unknown.NOTHING);
    }

    @Override
    public synchronized void commit(Moment moment) {
        commit(moment, backlog());
    }

    synchronized void commit(Moment moment, Backlog itsBacklog) {
        requireOpen();
        History before = history;
        History after = before == null
                ? History.of(requireNonNull(moment))
                : before.push(moment, services.strategy()).keeping(services.window());
        Journal journal = caughtUpJournal();
        if (journal != null && before != null) {
            Journal.Step step = journalCursor.push(before.current(), moment, after.undoable());
            journal.record(this, journalCursor.span(after), List.of(step));
        }
        backlog = itsBacklog;
        commits = IntMath.saturatedAdd(commits, 1);
        arriveAt(after);
    }

    @Override
    public synchronized Optional<Moment> moment() {
        return Optional.ofNullable(history).map(History::current);
    }

    synchronized Backlog backlog() {
        return history == null ? backlog : backlog.upTo(history.current());
    }

    @Override
    public synchronized int undoable() {
        return history == null ? 0 : history.undoable();
    }

    @Override
    public synchronized int redoable() {
        return history == null ? 0 : history.redoable();
    }

    @Override
    public Moment undo() {
        return undo(moment -> {});
    }

    @Override
    public Moment redo() {
        return redo(moment -> {});
    }

    /** {@code apply} can veto by throwing. */
    synchronized Moment undo(Consumer<Moment> apply) {
        return move(requireHistory("undo").undo(services.strategy()), -1, apply);
    }

    synchronized Moment redo(Consumer<Moment> apply) {
        return move(requireHistory("redo").redo(services.strategy()), 1, apply);
    }

    @Override
    public synchronized void takeThumbnails(Supplier<Thumbnail> pictures) {
        camera = new ThumbnailSource(pictures);
    }

    @Override
    public void save(Slot slot, String name) throws IOException {
        FullSave save;
        synchronized (this) {
            History now = requireHistory("save");
            caughtUpJournal();
            save = saveOf(now, name);
        }
        // Outside the lock, so that a game can save on another thread and go on committing.
        services.store().save(slot, save);
    }

    @Override
    public StateLoad load(Slot slot) throws IOException {
        return load(slot, restored -> restored);
    }

    /** {@code apply} has the last word on what is loaded, and can veto with a {@link RejectedStateException}. */
    StateLoad load(Slot slot, UnaryOperator<RestoredState> apply) throws IOException {
        requireOpen();
        try {
            Optional<byte[]> bytes = services.store().read(slot);
            if (bytes.isEmpty()) {
                return new StateLoad.Failed(new Divergence.EmptySlot(slot));
            }
            return adopt(RestoredState.of(SaveFormat.decode(bytes.get()), services, schema), apply);
        } catch (UnreadableException e) {
            return new StateLoad.Failed(e.problem());
        } catch (Patch.Misfit e) {
            return new StateLoad.Failed(e.problem());
        } catch (RejectedStateException e) {
            return new StateLoad.Failed(e.divergence());
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            Journal journal = services.store().journal();
            if (journal != null) {
                journal.record(this, null, List.of());
            }
            onClose.accept(this);
        }
    }

    private synchronized StateLoad adopt(RestoredState offered, UnaryOperator<RestoredState> apply) {
        requireOpen();
        // Once for nothing, so that a backlog that does not fit is found before the game has changed.
        SaveFiles.describe(offered.envelope(), offered.state());
        RestoredState restored = apply.apply(offered);
        SaveBody.State state = restored.state();
        history = state.history();
        backlog = state.backlog();
        provenance = state.provenance().updated(schema.version(), storyHash);
        journalCursor = restored.journalCursor();
        lineageTracker = LineageTracker.from(restored.envelope().lineage());
        commits = restored.envelope().decisions();
        Journal journal = services.store().journal();
        if (journal != null) {
            journal.record(this, restored.envelope().span(), List.of());
        }
        return new StateLoad.Loaded(SaveFiles.describe(restored.envelope(), state), List.copyOf(restored.notes()));
    }

    private Moment move(History after, int moments, Consumer<Moment> apply) {
        apply.accept(after.current());
        Journal journal = caughtUpJournal();
        journalCursor.move(moments);
        History kept = after.keeping(services.window());
        if (journal != null) {
            journal.record(this, journalCursor.span(kept), List.of());
        }
        arriveAt(kept);
        return kept.current();
    }

    private void arriveAt(History after) {
        history = after;
        lineageTracker.changed(LineageTracker.Cause.PLAYER);
        if (services.store().takesAutosaves()) {
            services.store().commit(saveOf(after, ""));
        }
    }

    /** A load writes nothing, so a history that it brought is persisted only when the game next changes or saves. */
    private @Nullable Journal caughtUpJournal() {
        Journal journal = services.store().journal();
        if (journal != null && history != null) {
            List<Journal.Step> steps = journalCursor.catchUp(history);
            journal.record(this, journalCursor.span(history), steps);
        }
        return journal;
    }

    private FullSave saveOf(History now, String name) {
        BacklogLine line = backlog.upTo(now.current()).newest();
        var info = new SlotInfo(
                services.now(),
                line == null ? null : line.speaker(),
                line == null ? now.current().title() : line.text(),
                camera.take(services.crew()::warn),
                name,
                "");
        var envelope = new Envelope(
                lineageTracker.ofCurrentState(),
                info,
                commits,
                0,
                now.undoable() + now.redoable(),
                services.store().journal() == null ? null : journalCursor.span(now));
        return new FullSave(envelope, new SaveBody.State(now, backlog, provenance));
    }

    private History requireHistory(String action) {
        requireOpen();
        if (history == null) {
            throw new IllegalStateException("There is nothing to " + action + ". Commit a moment first.");
        }
        return history;
    }

    private synchronized void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The game is closed.");
        }
    }
}
