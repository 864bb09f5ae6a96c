package dev.kagari.core.sync;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.StorageException;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.player.RemoteSync;
import dev.kagari.core.slots.ManualSlotFile;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.StorageCall;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one player's two stores in step, in rounds in the background. A round works from what the two hold and
 * remembers nothing, so that a crash at any point leaves the next one nothing to get wrong. Thread-safe.
 */
public final class SyncRounds implements RemoteSync, BackendHandle.WriteObserver {
    // A burst of saves goes as one round, which also spares services that limit their calls.
    private static final Duration GATHERING = Duration.ofSeconds(1);

    /**
     * When to sync.
     *
     * @param longestWait how long quitting, and a new device's first reading of its slots, wait for the remote
     * @param isAccount whether the remote is the player's own account, to which they may never sign in
     */
    public record Settings(Duration every, Duration longestWait, boolean isAccount) {}

    private final ReplicaPair pair;
    private final Key player;
    private final Settings settings;
    private final FirstSync firstSync;
    private final Scheduler scheduler;
    private final BackgroundWriter background;
    private final List<SyncStep> steps = new CopyOnWriteArrayList<>();

    // What the next round must look at. It need not outlive the process, since a launch looks at everything.
    private final Set<Slot> writtenSlots = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean hasChanges = new AtomicBoolean();
    private final AtomicBoolean needsThoroughRound = new AtomicBoolean(true);
    private final AtomicBoolean roundIsScheduled = new AtomicBoolean();
    private final AtomicReference<@Nullable String> reportedOutage = new AtomicReference<>();
    private volatile boolean hasSaved;
    private volatile @Nullable IOException failure;
    private volatile @Nullable Long waitingEnds;
    private volatile boolean isLocalDurable = true;

    public SyncRounds(ReplicaPair pair, PlayerKeys keys, Settings settings) {
        this.pair = pair;
        this.settings = settings;
        player = keys.prefix();
        firstSync = new FirstSync(pair.local(), keys, pair.remote().name());
        scheduler = pair.local().tasks().scheduler();
        background = new BackgroundWriter(
                pair.remote(),
                () -> true,
                this::round,
                "Syncing with \"" + pair.remote().name() + "\" failed.",
                this::warn);
    }

    /** Adds a step to each round, after those that it has. */
    public void add(Function<ReplicaPair, SyncStep> step) {
        steps.add(step.apply(pair));
    }

    /** Hears of the game's own writes to the local store. */
    @Override
    public void afterWrite(Key key, byte[] bytes, boolean succeeded) {
        ManualSlotFile.slotOf(key).ifPresent(writtenSlots::add);
        hasChanges.set(true);
        if (key.name().endsWith(".save")) {
            hasSaved = true;
        }
        if (roundIsScheduled.compareAndSet(false, true)) {
            scheduler.schedule(GATHERING, () -> {
                roundIsScheduled.set(false);
                background.request();
            });
        }
    }

    @Override
    public void open() {
        Log.bestEffort("The local store is away, which its first use will report", () -> {
            firstSync.open();
            isLocalDurable = pair.local().isDurable();
        });
        repeatThoroughRound();
    }

    @Override
    public void beforeReading() {
        if (firstSync.hadNoSaves() && !hasSaved) {
            awaitFirstRound();
        }
    }

    @Override
    public void noteLoad(Slot slot) {
        pair.noteLoad(slot);
    }

    @Override
    public boolean confirmEmpty() throws IOException {
        if (!firstSync.isAwaited()) {
            return false;
        }
        awaitFirstRound();
        IOException last = failure;
        if (!firstSync.isAwaited()) {
            return true;
        } else if (settings.isAccount()
                && StorageException.kindOf(last).equals(Optional.of(StorageException.Kind.SIGN_IN_NEEDED))) {
            // A player who has not signed in has nothing there.
            return false;
        }
        throw new StorageException(
                StorageException.kindOf(last).orElse(StorageException.Kind.UNREACHABLE),
                "This device has no such save yet, but \"%s\" may. %s"
                        .formatted(pair.remote().name(), last == null ? "Try again in a moment." : last.getMessage()),
                last);
    }

    @Override
    public void syncNow() throws IOException {
        needsThoroughRound.set(true);
        BackgroundWriter.flushAllOrThrow(List.of(background));
    }

    @Override
    public Closeable startLastRound() {
        if (!isLocalDurable) {
            return () -> BackgroundWriter.flushAllOrThrow(List.of(background));
        }
        StorageCall<Boolean> lastRound = background.flush(settings.longestWait());
        long ends = scheduler.nanoTime() + settings.longestWait().toNanos();
        return () -> {
            try {
                lastRound.awaitUntil(ends);
            } catch (IOException e) {
                if (!settings.longestWait().isZero() && reportedOutage.get() == null) {
                    background.report(e);
                }
            }
        };
    }

    /** Waits once in a launch, and not at all for a remote that has failed. */
    private void awaitFirstRound() {
        if (!firstSync.isAwaited() || failure != null) {
            return;
        }
        long now = scheduler.nanoTime();
        long ends = requireNonNullElse(waitingEnds, now + settings.longestWait().toNanos());
        waitingEnds = ends;
        try {
            if (ends - now > 0) {
                background.flush(settings.longestWait()).awaitUntil(ends);
            }
        } catch (IOException e) {
            background.report(e);
        }
    }

    private void repeatThoroughRound() {
        if (!pair.local().tasks().isStopped()) {
            needsThoroughRound.set(true);
            background.request();
            scheduler.schedule(settings.every(), this::repeatThoroughRound);
        }
    }

    private void round() throws IOException {
        boolean isThorough = needsThoroughRound.getAndSet(false);
        if (!hasChanges.getAndSet(false) && !isThorough) {
            return;
        }
        var written = new TreeSet<Slot>(Comparator.comparing(Slot::toString));
        written.addAll(writtenSlots);
        writtenSlots.removeAll(written);
        try {
            var round = new SyncStep.Round(pair.remote().list(player), written, isThorough);
            SyncStep.tryEach(steps, step -> step.sync(round));
        } catch (Throwable e) {
            needsThoroughRound.set(true);
            failure = e instanceof IOException cause ? background.describe(cause) : failure;
            throw e;
        }
        failure = null;
        firstSync.done();
        reportedOutage.set(null);
    }

    /** Once for an outage, and again if its kind changes. */
    private void warn(IOException problem) {
        String kind = StorageException.kindOf(problem).toString();
        if (!kind.equals(reportedOutage.getAndSet(kind))) {
            pair.local()
                    .listeners()
                    .warn(
                            Warning.Kind.SYNC_FAILED,
                            problem.getMessage()
                                    + (isLocalDurable
                                            ? " Your saves are safe on this device, and will be sent later."
                                            : " Your latest saves will be lost if the game ends before they are sent."));
        }
    }
}
