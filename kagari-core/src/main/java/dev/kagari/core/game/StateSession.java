package dev.kagari.core.game;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.api.LoadResult;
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
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.history.Backlog;
import dev.kagari.core.player.Journal;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Provenance;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A state game in play: its history, and the autosave of each change to it. Reading it takes no lock. */
final class StateSession implements StateGame, GameSession {
    private final GameContext context;
    private final SaveOutbox outbox;
    private final SlotDetails details;
    private final @Nullable Journal journal;
    private final Schema schema;
    private final @Nullable String storyHash;
    private final Consumer<GameSession> onClose;

    private volatile @Nullable History history;
    private Backlog backlog = Backlog.EMPTY;
    private Provenance provenance;
    private LineageTracker lineageTracker = LineageTracker.ofNewGame();
    private JournalCursor journalCursor = new JournalCursor();
    private int commits;
    private volatile boolean closed;

    StateSession(GameContext context, Schema schema, @Nullable String storyHash, Consumer<GameSession> onClose) {
        this.context = context;
        this.schema = schema;
        this.storyHash = storyHash;
        this.onClose = onClose;
        outbox = new SaveOutbox(context);
        details = new SlotDetails(context);
        journal = context.store().journal();
        provenance = new Provenance(
                context.now(),
                schema.version(),
                storyHash,
                context.game(),
                "",
                Value.Fields.EMPTY,
                Provenance.Unknown.NOTHING);
    }

    @Override
    public void commit(Moment moment) {
        commit(moment, null);
    }

    /** {@code itsBacklog} is null if it adds no line. */
    void commit(Moment moment, @Nullable Backlog itsBacklog) {
        send(push(moment, itsBacklog));
    }

    @Override
    public Optional<Moment> moment() {
        return Optional.ofNullable(history).map(History::current);
    }

    synchronized Backlog backlog() {
        History now = history;
        return now == null ? backlog : backlog.upTo(now.current());
    }

    @Override
    public int undoable() {
        History now = history;
        return now == null ? 0 : now.undoable();
    }

    @Override
    public int redoable() {
        History now = history;
        return now == null ? 0 : now.redoable();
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
    Moment undo(Consumer<Moment> apply) {
        return move(-1, apply);
    }

    Moment redo(Consumer<Moment> apply) {
        return move(1, apply);
    }

    @Override
    public void takeThumbnails(Supplier<Thumbnail> pictures) {
        outbox.useCamera(pictures);
    }

    @Override
    public void save(Slot slot, String name) throws IOException {
        outbox.write(prepare(slot, name));
    }

    @Override
    public CompletableFuture<Void> saveInBackground(Slot slot, String name) {
        return outbox.writeInBackground(prepare(slot, name));
    }

    @Override
    public void describe(Map<String, Value> fields) {
        details.describe(fields);
    }

    @Override
    public StateLoad loadNewest() throws IOException {
        return load(newest());
    }

    Slot newest() throws IOException {
        requireOpen();
        return context.store().newest().orElse(Slot.auto(0));
    }

    @Override
    public StateLoad load(Slot slot) throws IOException {
        return load(slot, restored -> restored);
    }

    /** {@code apply} has the last word on what is loaded, and can veto with a {@link RejectedStateException}. */
    StateLoad load(Slot slot, UnaryOperator<RestoredState> apply) throws IOException {
        requireOpen();
        try {
            Optional<SaveImage> image = context.store().read(slot);
            if (image.isEmpty()) {
                return new StateLoad.Failed(new Divergence.EmptySlot(slot));
            }
            RestoredState offered = RestoredState.of(image.get().decode(), context, schema);
            // Once for nothing, so that a backlog that does not fit is found before the game has changed.
            SaveFiles.describe(offered.envelope(), offered.state(), image.get().version());
            requireOpen();
            return adopt(apply.apply(offered), image.get().version());
        } catch (UnreadableException e) {
            return new StateLoad.Failed(e.problem());
        } catch (Patch.Misfit e) {
            return new StateLoad.Failed(e.problem());
        } catch (RejectedStateException e) {
            return new StateLoad.Failed(e.divergence());
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            if (journal != null) {
                journal.record(this, null, List.of());
            }
        }
        outbox.sendUnsent();
        onClose.accept(this);
    }

    @Override
    public void autosaveAtExit() {
        outbox.sendUnsent();
    }

    @Override
    public void autosaveInterim() {
        outbox.sendAutosaves();
    }

    @Override
    public void pause() {
        details.pause();
    }

    @Override
    public void awaitSaves() {
        outbox.sendUnsent();
    }

    private synchronized SaveOutbox.Item prepare(Slot slot, String name) {
        History now = requireHistory("save");
        catchUpJournal();
        return outbox.prepare(slot, saveOf(now, name));
    }

    private synchronized SaveOutbox.@Nullable Item push(Moment moment, @Nullable Backlog itsBacklog) {
        requireOpen();
        History before = history;
        History after = before == null
                ? History.of(requireNonNull(moment))
                : before.push(moment, context.strategy()).keeping(context.window());
        catchUpJournal();
        if (journal != null && before != null) {
            Journal.Step step = journalCursor.push(before.current(), moment, after.undoable());
            journal.record(this, journalCursor.span(after), List.of(step));
        }
        backlog = itsBacklog == null ? backlog() : itsBacklog;
        commits += commits < Integer.MAX_VALUE ? 1 : 0;
        return arriveAt(after);
    }

    private Moment move(int moments, Consumer<Moment> apply) {
        History after;
        SaveOutbox.Item autosave;
        synchronized (this) {
            after = moments < 0
                    ? requireHistory("undo").undo(context.strategy())
                    : requireHistory("redo").redo(context.strategy());
            apply.accept(after.current());
            catchUpJournal();
            journalCursor.move(moments);
            History kept = after.keeping(context.window());
            if (journal != null) {
                journal.record(this, journalCursor.span(kept), List.of());
            }
            autosave = arriveAt(kept);
        }
        send(autosave);
        return after.current();
    }

    private synchronized StateLoad adopt(RestoredState restored, int version) {
        SaveBody.State state = restored.state();
        history = state.history();
        backlog = state.backlog();
        provenance = state.provenance().updated(schema.version(), storyHash).ofGame(context.game());
        journalCursor = restored.journalCursor();
        lineageTracker = LineageTracker.from(restored.envelope().lineage());
        commits = restored.envelope().decisions();
        details.goOnFrom(restored.envelope().info());
        outbox.forgetPicture();
        if (journal != null) {
            journal.record(this, restored.envelope().span(), List.of());
        }
        boolean mayBeStale = context.store().mayBeStale();
        return new StateLoad.Loaded(
                SaveFiles.describe(restored.envelope(), state, version),
                Lists.concat(restored.notes(), mayBeStale ? List.of(LoadResult.Loaded.STALE) : List.of()),
                mayBeStale);
    }

    /** Gives the autosave to send, if the wiring takes any. */
    private SaveOutbox.@Nullable Item arriveAt(History after) {
        history = after;
        details.resume();
        lineageTracker.changed(LineageTracker.Cause.PLAYER);
        return outbox.takesAutosaves() ? outbox.prepare(saveOf(after, "")) : null;
    }

    private void send(SaveOutbox.@Nullable Item autosave) {
        if (journal != null) {
            journal.writeSoon();
        }
        if (autosave != null) {
            outbox.sendSharingPicture(autosave);
        }
    }

    /** A load writes nothing, so a history that it brought is persisted only when the game next changes or saves. */
    private void catchUpJournal() {
        History now = history;
        if (journal != null && now != null) {
            List<Journal.Step> steps = journalCursor.catchUp(now);
            journal.record(this, journalCursor.span(now), steps);
        }
    }

    private FullSave saveOf(History now, String name) {
        BacklogLine line = backlog.upTo(now.current()).newest();
        SlotInfo info = details.info(
                line == null ? null : line.speaker(),
                line == null ? now.current().title() : line.text(),
                name,
                "");
        var envelope = new Envelope(
                lineageTracker.ofCurrentState(),
                info,
                commits,
                0,
                now.undoable() + now.redoable(),
                journal == null ? null : journalCursor.span(now));
        return new FullSave(envelope, new SaveBody.State(now, backlog, provenance));
    }

    private History requireHistory(String action) {
        requireOpen();
        History now = history;
        if (now == null) {
            throw new IllegalStateException("There is nothing to " + action + ". Commit a moment first.");
        }
        return now;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The game is closed.");
        }
        context.requireOpen();
    }
}
