package dev.kagari.core.game;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.CallResult;
import dev.kagari.api.Divergence;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Screen;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.game.Descent.Cause;
import dev.kagari.core.replay.Loader;
import dev.kagari.core.replay.Playthrough;
import dev.kagari.core.save.Body;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.store.SaveStore;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Input;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A story in play: it checks what the host asks, keeps a failed call from changing anything, and autosaves. */
final class Session implements StoryGame, Game {
    // A story may repeat read lines for ever.
    private static final int MAX_SKIP = 100_000;
    private static final Duration WAIT_AT_EXIT = Duration.ofSeconds(2);

    private final Story story;
    private final SaveStore store;
    private final Clock clock;
    private final Consumer<Warning> warnings;
    private final Consumer<Game> onClose;
    private final LiveHost host;
    private final Positions positions;
    private final ReentrantLock lock = new ReentrantLock();

    private Playthrough play;
    private Descent descent = Descent.ofNewGame();
    private Position position;
    private Exit exit;
    private Camera camera = Camera.NONE;
    private boolean storyIsRunning;
    private boolean closed;

    Session(
            Story story,
            Start start,
            SaveStore store,
            Clock clock,
            Consumer<Warning> warnings,
            Consumer<Game> onClose) {
        this.story = story;
        this.store = store;
        this.clock = clock;
        this.warnings = warnings;
        this.onClose = onClose;
        host = new LiveHost(start.functions());
        positions = new Positions(store.meta());
        exit = Exit.of(start);
        play = Playthrough.begin(
                story,
                story.resolve(new Opening(start.seed(), start.entry(), start.arguments(), start.variables(), Map.of())),
                host);
        play.advance();
        host.applyEffects(store.meta());
        position = positions.entering(play.step());
    }

    @Override
    public Position position() {
        return locked(() -> position);
    }

    @Override
    public Position next() {
        return changing(() -> {
            at(Step.Line.class, "no line to leave");
            return move(Cause.PLAYER, () -> play.advance());
        });
    }

    @Override
    public Position choose(int option) {
        return changing(() -> {
            Step.Choice choice = at(Step.Choice.class, "nothing to choose");
            if (option < 0 || option >= choice.options().size()) {
                throw new IllegalArgumentException("There is no option %s. Choose from 0 to %s."
                        .formatted(option, choice.options().size() - 1));
            }
            return move(Input.Selection.of(choice, option));
        });
    }

    @Override
    public Position answer(String text) {
        return changing(() -> {
            at(Step.Question.class, "nothing to answer");
            return move(new Input.Answer(text));
        });
    }

    @Override
    public Position skip() {
        return changing(() -> !(play.step() instanceof Step.Line)
                ? position
                : move(Cause.PLAYER, () -> {
                    int last = play.index() + MAX_SKIP;
                    do {
                        play.advance();
                    } while (play.index() < last
                            && play.step() instanceof Step.Line line
                            && store.meta().isRead(line));
                }));
    }

    @Override
    public List<BacklogEntry> backlog() {
        return locked(() -> {
            List<Step> steps = play.backlog().orElseGet(() -> {
                requireIdle();
                adopt(play.replayedFromStart());
                return play.backlog().orElseThrow();
            });
            return positions.backlog(steps, play.replies());
        });
    }

    @Override
    public Position rewind(int entry) {
        return changing(() -> {
            if (entry < 0 || entry > play.index()) {
                throw new IllegalArgumentException(
                        "The backlog has no entry %s. Use 0 to %s.".formatted(entry, play.index()));
            }
            if (entry < play.index()) {
                adopt(play.rewoundTo(entry));
                descent.changed(Cause.PLAYER);
                position = positions.entering(play.step());
            }
            return position;
        });
    }

    @Override
    public Position back() {
        return changing(() -> {
            if (play.index() == 0) {
                throw new IllegalStateException("This is the first step, so there is nothing to go back to.");
            }
            return rewind(play.index() - 1);
        });
    }

    @Override
    public Map<String, Value> variables() {
        return locked(() -> Collections.unmodifiableMap(new TreeMap<>(play.variables())));
    }

    @Override
    public Screen screen() {
        return locked(() -> play.screen());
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
        return changing(() -> move(new Input.Order(new Command.Jump(target, List.of(arguments)))));
    }

    @Override
    public Position switchFlow(String flow) {
        return changing(() -> move(new Input.Order(new Command.SwitchFlow(flow, null))));
    }

    @Override
    public Position switchFlow(String flow, String target, Value... arguments) {
        var jump = new Command.Jump(target, List.of(arguments));
        return changing(() -> move(new Input.Order(new Command.SwitchFlow(flow, jump))));
    }

    @Override
    public void removeFlow(String flow) {
        perform(new Command.RemoveFlow(flow));
    }

    @Override
    public void takeThumbnails(Supplier<Thumbnail> pictures) {
        locked(() -> camera = new Camera(pictures));
    }

    @Override
    public void save(Slot slot) throws IOException {
        lock.lock();
        try {
            requireIdle();
            store.save(slot, currentSave());
        } finally {
            lock.unlock();
        }
    }

    @Override
    public LoadResult load(Slot slot, Predicate<LoadResult.Loaded> accept) throws IOException {
        try {
            Optional<byte[]> bytes = store.read(slot);
            if (bytes.isEmpty()) {
                return new LoadResult.Diverged(new Divergence.EmptySlot(slot));
            }
            FullSave save = SaveFormat.decode(bytes.get());
            if (!(save.body() instanceof Body.Replay body)) {
                throw new UnreadableException(
                        Divergence.Unreadable.Reason.OTHER_KIND, "it holds a state, not a story's trace");
            }
            return changing(() -> load(body, save.envelope().lineage(), accept));
        } catch (UnreadableException e) {
            return new LoadResult.Diverged(e.problem());
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            if (!closed) {
                requireIdle();
                autosave();
                closed = true;
                onClose.accept(this);
            }
        } finally {
            lock.unlock();
        }
    }

    void exitIfEnded() {
        if (position instanceof Position.End) {
            exit.run(this);
        }
    }

    /** Unless the exit came from the middle of a step, which will never finish. */
    @Override
    public void autosaveAtExit() throws InterruptedException {
        if (lock.tryLock(WAIT_AT_EXIT.toMillis(), TimeUnit.MILLISECONDS)) {
            try {
                // A camera may need the game's own thread, which this is not.
                camera = Camera.NONE;
                autosave();
            } finally {
                lock.unlock();
            }
        }
    }

    private LoadResult load(Body.Replay save, Lineage lineage, Predicate<LoadResult.Loaded> accept) {
        Loader.Outcome outcome = Loader.load(story, save.recording(), !save.imported(), host.functionNames());
        if (!(outcome instanceof Loader.Arrived arrived)) {
            return new LoadResult.Diverged(((Loader.Diverged) outcome).divergence());
        }
        if (!arrived.deterministic()) {
            warnings.accept(new Warning(
                    Warning.Kind.NOT_DETERMINISTIC,
                    "Replay on the same story did not give what was saved, so the story is not deterministic"
                            + " or the save was edited. What replay gave stands."));
        }
        Position there = positions.glimpse(arrived.play().step());
        Exit restored = exit.afterLoading(
                save.exitHandler(), save.recording().scriptHash().equals(story.hash()));
        var loaded = new LoadResult.Loaded(there, arrived.inferences(), arrived.changed(), restored.lost());
        if (!accept.test(loaded)) {
            return new LoadResult.Refused(loaded);
        }
        adopt(arrived.play());
        exit = restored;
        descent = Descent.from(lineage);
        position = positions.entering(play.step());
        return loaded;
    }

    private Position move(Input input) {
        return move(input instanceof Input.Order ? Cause.HOST_MOVE : Cause.PLAYER, () -> {
            play.give(input);
            play.advance();
        });
    }

    private Position move(Cause cause, Runnable steps) {
        position = positions.entering(running(cause, () -> {
            steps.run();
            return play.step();
        }));
        if (position instanceof Position.Choice || position instanceof Position.Question) {
            autosave();
        }
        exitIfEnded();
        return position;
    }

    private CallResult perform(Command command) {
        return changing(() -> running(Cause.HOST_SETTING, () -> play.give(new Input.Order(command))));
    }

    /** Lets the story run, and puts the game back as it was if that fails. */
    private <T> T running(Cause cause, Supplier<T> work) {
        Supplier<Playthrough> before = play.mark();
        boolean succeeded = false;
        storyIsRunning = true;
        try {
            T result = work.get();
            succeeded = true;
            host.applyEffects(store.meta());
            descent.changed(cause);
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
        if (descent.needsAutosave() && store.takesAutosaves()) {
            store.commit(currentSave());
            descent.autosaved();
        }
    }

    private FullSave currentSave() {
        Caption caption = play.caption();
        var info = new SlotInfo(
                OffsetDateTime.now(clock).truncatedTo(ChronoUnit.SECONDS),
                caption.speaker(),
                caption.text(),
                camera.shoot(warnings),
                "");
        var envelope = new Envelope(descent.ofCurrentState(), info, play.decisions(), play.index() + 1, 0, null);
        return new FullSave(envelope, new Body.Replay(play.record(), false, exit.name()));
    }

    private <S extends Step> S at(Class<S> kind, String otherwise) {
        Step step = play.step();
        if (!kind.isInstance(step)) {
            String where = step instanceof Step.End
                    ? "the end"
                    : "a " + step.getClass().getSimpleName().toLowerCase(Locale.ROOT);
            throw new IllegalStateException("The story is at " + where + ", so there is " + otherwise + ".");
        }
        return kind.cast(step);
    }

    private <T> T changing(Supplier<T> work) {
        return locked(() -> {
            requireIdle();
            return work.get();
        });
    }

    private <T> T locked(Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }

    private void requireIdle() {
        if (closed) {
            throw new IllegalStateException("The game is closed.");
        } else if (storyIsRunning) {
            throw new IllegalStateException(
                    "A function that the story calls cannot change, save or load the game. Do it after the step.");
        }
    }
}
