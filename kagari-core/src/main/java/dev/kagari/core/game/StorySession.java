package dev.kagari.core.game;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.CallResult;
import dev.kagari.api.Divergence;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Recovery;
import dev.kagari.api.Screen;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.game.LineageTracker.Cause;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.replay.AppliedMigrations;
import dev.kagari.core.replay.LiveHost;
import dev.kagari.core.replay.MigrationValidator;
import dev.kagari.core.replay.PlayerInputs;
import dev.kagari.core.replay.Playthrough;
import dev.kagari.core.replay.RecoveryHost;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.CarryOrigin;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.PendingRecovery;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A story in play: it checks what the host asks, keeps a failed call from changing anything, and autosaves. */
final class StorySession implements StoryGame, GameSession {
    // A story may repeat read lines for ever.
    private static final int MAX_SKIP = 100_000;
    private static final Duration WAIT_AT_EXIT = Duration.ofSeconds(2);

    /** Leaves a debounced write time to land within five seconds. */
    private static final Duration INTERIM_DELAY = Duration.ofSeconds(3);

    private final Story story;
    private final SaveStore store;
    private final GameContext context;
    private final Start start;
    private final List<String> reusedNames;
    private final SaveOutbox outbox;
    private final SlotDetails details;
    private final VariableObservers observers = new VariableObservers();
    private final Consumer<GameSession> onClose;
    private final LiveHost host;
    private final Positions positions;
    private final GameLock lock = new GameLock();

    private Playthrough play;
    private LineageTracker lineageTracker = LineageTracker.ofNewGame();
    private volatile Position position;
    private volatile ExitHandlers exit;
    private @Nullable PendingRecovery recovering;

    private boolean storyIsRunning;
    private boolean closed;
    private boolean isInterimDue;
    /** A game that has asked for its backlog will ask again. */
    private boolean showsBacklog;

    StorySession(Story story, Start start, GameContext context, Consumer<GameSession> onClose) {
        this.story = story;
        this.context = context;
        store = context.store();
        outbox = new SaveOutbox(context);
        details = new SlotDetails(context);
        this.start = start;
        reusedNames = AppliedMigrations.reusedNames(start.migrations(), story);
        this.onClose = onClose;
        host = new LiveHost(start.functions());
        positions = new Positions(store.meta(), start.migrations());
        exit = ExitHandlers.of(start);
        play = Playthrough.begin(story, start, start.seed(), host);
        play.advance();
        host.applyEffects(store.meta()::apply);
        position = positions.entering(play.step(), play::lineLandmark);
        warnOfUnusedMigrations();
    }

    @Override
    public Position position() {
        return position;
    }

    @Override
    public Position next() {
        return moving(() -> {
            PlayerInputs.requireLine(play.step());
            return move(Cause.PLAYER, () -> play.advance());
        });
    }

    @Override
    public Position choose(int option) {
        return moving(() -> move(PlayerInputs.selection(play.step(), option)));
    }

    @Override
    public Position answer(String text) {
        return moving(() -> move(PlayerInputs.answer(play.step(), text)));
    }

    @Override
    public Position skip() {
        return moving(() -> !(play.step() instanceof Step.Line)
                ? position
                : move(Cause.PLAYER, () -> {
                    int last = play.index() + MAX_SKIP;
                    do {
                        play.advance();
                    } while (play.index() < last && play.step() instanceof Step.Line line && positions.isRead(line));
                }));
    }

    @Override
    public List<BacklogEntry> backlog() {
        return lock.locked(() -> {
            showsBacklog = true;
            if (!play.hasBacklog()) {
                requireIdle();
                replayBacklog();
            }
            return positions.backlog(prologue(), play.backlog().orElseThrow(), play.replies());
        });
    }

    @Override
    public Position rewind(int entry) {
        return changing(() -> {
            if (!play.hasBacklog() && !play.canReturnTo(entry - prologue().size())) {
                replayBacklog();
            }
            int first = prologue().size();
            if (entry < 0 || entry > first + play.index()) {
                throw new IllegalArgumentException(String.format(
                        "The backlog has no entry %s. Use %s to %s.", entry, first, first + play.index()));
            } else if (entry < first) {
                throw new IllegalArgumentException(String.format(
                        "Entry %s is from before this game was carried over, and can only be read. Use %s to %s.",
                        entry, first, first + play.index()));
            }
            if (entry - first < play.index()) {
                adopt(play.rewoundTo(entry - first));
                lineageTracker.changed(Cause.PLAYER);
                position = positions.entering(play.step(), play::lineLandmark);
            }
            return position;
        });
    }

    @Override
    public Position back() {
        return changing(() -> {
            if (play.index() == 0) {
                throw new IllegalStateException(
                        prologue().isEmpty()
                                ? "This is the first step, so there is nothing to go back to."
                                : "The game was carried over at this step, and what came before can only be read.");
            }
            return rewind(prologue().size() + play.index() - 1);
        });
    }

    @Override
    public Map<String, Value> variables() {
        return lock.locked(() -> Collections.unmodifiableMap(new TreeMap<>(play.variables())));
    }

    @Override
    public Screen screen() {
        return lock.locked(() -> play.screen());
    }

    @Override
    public void set(String variable, Value value) {
        perform(new Command.SetVariable(variable, value));
    }

    @Override
    public CallResult call(String function, Value... arguments) {
        return perform(new Command.Call(function, List.of(arguments)));
    }

    @Override
    public Position jump(String target, Value... arguments) {
        return moving(() -> move(new Input.HostCommand(new Command.Jump(target, List.of(arguments)))));
    }

    @Override
    public Position switchFlow(String flow) {
        return moving(() -> move(new Input.HostCommand(new Command.SwitchFlow(flow, null))));
    }

    @Override
    public Position switchFlow(String flow, String target, Value... arguments) {
        var jump = new Command.Jump(target, List.of(arguments));
        return moving(() -> move(new Input.HostCommand(new Command.SwitchFlow(flow, jump))));
    }

    @Override
    public void removeFlow(String flow) {
        perform(new Command.RemoveFlow(flow));
    }

    @Override
    public void takeThumbnails(Supplier<Thumbnail> pictures) {
        outbox.useCamera(pictures);
    }

    @Override
    public void save(Slot slot, String name) throws IOException {
        outbox.write(changing(() -> outbox.prepare(slot, currentSave(name, false))));
    }

    @Override
    public CompletableFuture<Void> saveInBackground(Slot slot, String name) {
        return outbox.writeInBackground(changing(() -> outbox.prepare(slot, currentSave(name, false))));
    }

    @Override
    public void describe(Map<String, Value> fields) {
        details.describe(fields);
    }

    @Override
    public void observe(String variable, Consumer<Value> observer) {
        changing(() -> {
            observers.add(variable, observer, play.variables());
            return position;
        });
    }

    @Override
    public void pause() {
        details.pause();
    }

    @Override
    public void awaitSaves() {
        outbox.sendUnsent();
    }

    @Override
    public LoadResult loadNewest() throws IOException {
        checkIdle();
        return load(store.newest().orElse(Slot.auto(0)));
    }

    @Override
    public void autosaveNow() {
        changing(() -> {
            autosave();
            return position;
        });
    }

    @Override
    public LoadResult load(Slot slot, Predicate<LoadResult.Loaded> accept) throws IOException {
        return withSave(slot, LoadResult.Diverged::new, save -> land(save, save.load(context.carries()), accept));
    }

    @Override
    public LoadResult carry(Slot slot) throws IOException {
        return withSave(
                slot, LoadResult.Diverged::new, save -> land(save, save.loader().carry(), loaded -> true));
    }

    @Override
    public boolean canCarry(Slot slot) throws IOException {
        return withSave(slot, problem -> false, save -> save.loader().carry() instanceof StoryLoader.Arrived);
    }

    @Override
    public Recovery recover(Slot slot) throws IOException {
        return withSave(slot, Recovery.Failed::new, save -> {
            StoryLoader.Outcome outcome = save.recover();
            if (!(outcome instanceof StoryLoader.Diverged diverged)) {
                return new Recovery.Arrived((LoadResult.Loaded) land(save, outcome, loaded -> true));
            }
            Optional<StoryLoader.Halted> halted = diverged.halt().get();
            if (halted.isEmpty()) {
                return new Recovery.Failed(diverged.divergence());
            }
            return changing(() -> {
                exit = save.exitAfter(exit);
                details.goOnFrom(save.info());
                lineageTracker = LineageTracker.rescuedFrom(save.lineage());
                lineageTracker.changed(Cause.PLAYER);
                return waitAt(halted.get());
            });
        });
    }

    @Override
    public Recovery resume() {
        return changing(() -> {
            PendingRecovery rest = recovering;
            if (rest == null) {
                throw new IllegalStateException("No save is being recovered, so there is nothing to resume.");
            } else if (play.decisions() <= rest.decidedAt()
                    && (play.step() instanceof Step.Choice || play.step() instanceof Step.Question)) {
                throw new IllegalStateException(
                        "The recovery waits for the player. Decide here first, and then resume.");
            }
            Recovery result = goOn(new StoryLoader(rest.saved(), rest.reusedNames(), story, start).resume(play, rest));
            lineageTracker.changed(Cause.PLAYER);
            autosave();
            return result;
        });
    }

    @Override
    public void close() {
        lock.locked(() -> {
            if (!closed && !context.tasks().isStopped()) {
                requireIdle();
                autosave();
                closed = true;
            }
            return closed;
        });
        outbox.sendUnsent();
        onClose.accept(this);
    }

    void exitIfEnded() {
        if (position instanceof Position.End) {
            exit.run(this);
        }
    }

    /** What is new is lost if the exit came from the middle of a step, which will never finish. */
    @Override
    public void autosaveAtExit() {
        lock.tryLocked(WAIT_AT_EXIT, () -> prepareAutosave(false));
        outbox.sendUnsent();
    }

    @Override
    public void autosaveInterim() {
        lock.locked(() -> {
            isInterimDue = false;
            return closed || storyIsRunning || context.tasks().isStopped() ? null : prepareAutosave(true);
        });
        outbox.sendAutosaves();
        store.meta().writeSoon();
    }

    /** A story may go on for hours without a choice. */
    private void scheduleInterim() {
        if (!isInterimDue && lineageTracker.needsAutosave()) {
            isInterimDue = true;
            lock.afterUnlock(() -> context.tasks()
                    .scheduler()
                    .schedule(INTERIM_DELAY, () -> context.tasks().background(this::autosaveInterim)));
        }
    }

    /** Not an error, since one set of migrations may serve several stories. */
    private void warnOfUnusedMigrations() {
        try {
            MigrationValidator.validate(story, start);
        } catch (WiringException e) {
            context.listeners().warn(Warning.Kind.MIGRATION_UNUSED, String.valueOf(e.getMessage()));
        }
    }

    /** Reads and replays outside the lock: only adopting the result changes the game. */
    private <R> R withSave(Slot slot, Function<Divergence, R> failure, Function<StorySave, R> use) throws IOException {
        // Before the read too, so that a call that is not allowed touches no storage.
        checkIdle();
        try {
            Optional<SaveImage> image = store.read(slot);
            return image.isEmpty()
                    ? failure.apply(new Divergence.EmptySlot(slot))
                    : use.apply(StorySave.of(image.get().decodeFor(story.hash()), story, start));
        } catch (UnreadableException e) {
            return failure.apply(e.problem());
        }
    }

    private Recovery goOn(StoryLoader.Outcome outcome) {
        if (outcome instanceof StoryLoader.Arrived arrived) {
            goTo(arrived.play(), null);
            return new Recovery.Arrived(new LoadResult.Loaded(
                    position,
                    arrived.inferences(),
                    arrived.changed(),
                    exit.lost(),
                    arrived.carried(),
                    null,
                    OptionalInt.empty(),
                    false));
        }
        var diverged = (StoryLoader.Diverged) outcome;
        // With no choice to go back to, the game stays where the player has brought it.
        return diverged.halt().get().map(this::waitAt).orElseGet(() -> new Recovery.Failed(diverged.divergence()));
    }

    private Recovery waitAt(StoryLoader.Halted halted) {
        goTo(halted.play(), halted.rest());
        return new Recovery.Waiting(position, halted.rest().selections(), halted.why());
    }

    private void goTo(Playthrough replayed, @Nullable PendingRecovery rest) {
        adopt(replayed);
        recovering = rest;
        position = positions.entering(play.step(), play::lineLandmark);
    }

    /**
     * A game that was loaded from its snapshot replays the steps before it. If they lead elsewhere, as after a fault in
     * the engine has been mended, the game is carried, and they can only be read.
     */
    private void replayBacklog() {
        try {
            adopt(play.replayedFromStart());
        } catch (StoryException e) {
            if (!(new StoryLoader(play.record(start.storyId()), reusedNames, story, start).carry()
                            instanceof StoryLoader.Arrived carried)
                    || !carried.changed().isEmpty()) {
                throw e;
            }
            adopt(carried.play());
            position = positions.peek(play.step());
        }
    }

    private List<CarryOrigin.Entry> prologue() {
        CarryOrigin origin = play.origin();
        return origin == null ? List.of() : origin.prologue();
    }

    private LoadResult land(StorySave save, StoryLoader.Outcome outcome, Predicate<LoadResult.Loaded> accept) {
        if (!(outcome instanceof StoryLoader.Arrived arrived)) {
            return new LoadResult.Diverged(((StoryLoader.Diverged) outcome).divergence());
        }
        if (!arrived.deterministic()) {
            context.listeners()
                    .warn(
                            Warning.Kind.NOT_DETERMINISTIC,
                            "Replay on the same story did not give what was saved, so the story is not deterministic"
                                    + " or the save was edited. What replay gave stands.");
        }
        Position there = positions.peek(arrived.play().step());
        ExitHandlers restored = save.exitAfter(exit);
        PendingRecovery rest = save.recoveryFor(arrived.play());
        var loaded = new LoadResult.Loaded(
                there,
                arrived.inferences(),
                arrived.changed(),
                restored.lost(),
                arrived.carried(),
                arrived.stopped() == null ? null : arrived.stopped().divergence(),
                rest == null ? OptionalInt.empty() : OptionalInt.of(rest.selections()),
                store.mayBeStale());
        if (!accept.test(loaded)) {
            return new LoadResult.Refused(loaded);
        }
        return changing(() -> {
            goTo(arrived.play(), rest);
            exit = restored;
            details.goOnFrom(save.info());
            outbox.forgetPicture();
            // A carried game must not replace the save whose trace a later patch may yet make fit.
            lineageTracker = arrived.carried()
                    ? LineageTracker.rescuedFrom(save.lineage())
                    : LineageTracker.from(save.lineage());
            return loaded;
        });
    }

    private Position move(Input input) {
        return move(input instanceof Input.HostCommand ? Cause.HOST_MOVE : Cause.PLAYER, () -> {
            if (recovering != null && recovering.decidedAt() == play.decisions()) {
                play.attach(new RecoveryHost(story, play, recovering, host));
            }
            play.give(input);
            play.advance();
            play.attach(host);
            if (!showsBacklog) {
                play.forgetOldSteps();
            }
        });
    }

    private Position move(Cause cause, Runnable steps) {
        position = positions.entering(
                running(cause, () -> {
                    steps.run();
                    return play.step();
                }),
                () -> play.lineLandmark());
        if (position instanceof Position.Choice || position instanceof Position.Question) {
            autosave();
        } else if (position instanceof Position.End) {
            ExitHandlers handlers = exit;
            lock.afterUnlock(() -> handlers.run(this));
        }
        return position;
    }

    private CallResult perform(Command command) {
        return changing(() -> running(Cause.HOST_SETTING, () -> play.give(new Input.HostCommand(command))));
    }

    /** Lets the story run, and puts the game back as it was if that fails. */
    private <T> T running(Cause cause, Supplier<T> work) {
        Supplier<Playthrough> before = play.mark();
        boolean succeeded = false;
        storyIsRunning = true;
        try {
            T result = work.get();
            succeeded = true;
            host.applyEffects(store.meta()::apply);
            lineageTracker.changed(cause);
            return result;
        } finally {
            storyIsRunning = false;
            if (!succeeded) {
                host.dropEffects();
                adopt(before.get());
            }
        }
    }

    private void adopt(Playthrough replayed) {
        replayed.attach(host);
        play = replayed;
    }

    private void autosave() {
        SaveOutbox.Item save = prepareAutosave(false);
        if (save != null) {
            lock.afterUnlock(() -> outbox.send(save));
        }
    }

    /** Null if there is nothing new. */
    private SaveOutbox.@Nullable Item prepareAutosave(boolean isInterim) {
        if (!lineageTracker.needsAutosave() || !outbox.takesAutosaves()) {
            return null;
        }
        SaveOutbox.Item save = outbox.prepare(currentSave("", isInterim));
        lineageTracker.autosaved();
        return save;
    }

    private FullSave currentSave(String name, boolean isInterim) {
        Caption caption = play.caption();
        SlotInfo info = details.info(
                caption.speaker(), caption.text(), name, requireNonNullElse(start.storyId(), story.name()));
        CarryOrigin origin = play.origin();
        int decisions = play.decisions() + (origin == null ? 0 : origin.decisions());
        var envelope = new Envelope(
                lineageTracker.ofCurrentState(),
                info,
                decisions,
                play.index() + 1,
                0,
                null,
                play.step() instanceof Step.End
                        ? Envelope.Status.FINISHED
                        : isInterim ? Envelope.Status.INTERIM : Envelope.Status.ORDINARY);
        return new FullSave(
                envelope,
                new SaveBody.Replay(play.record(start.storyId()), false, exit.name(), reusedNames, recovering));
    }

    /** An exit handler may move the game on from the end. */
    private Position moving(Supplier<Position> work) {
        Position reached = changing(work);
        return reached instanceof Position.End ? position : reached;
    }

    private <T> T changing(Supplier<T> work) {
        return lock.locked(() -> {
            requireIdle();
            details.resume();
            T result = work.get();
            scheduleInterim();
            observers.due(() -> play.variables()).forEach(lock::afterUnlock);
            return result;
        });
    }

    private void checkIdle() {
        changing(() -> position);
    }

    private void requireIdle() {
        if (closed) {
            throw new IllegalStateException("The game is closed.");
        }
        context.requireOpen();
        if (storyIsRunning) {
            throw new IllegalStateException(
                    "A function that the story calls cannot change, save or load the game. Do it after the step.");
        }
    }
}
