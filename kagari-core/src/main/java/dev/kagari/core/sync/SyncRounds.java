package dev.kagari.core.sync;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.backport.Hex;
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
import java.util.Collections;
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

    /** A device that has saves of its own to show waits no longer for newer ones. */
    private static final Duration BRIEF_WAIT = Duration.ofSeconds(2);

    /** When to sync.
     *
     * @param longestWait how long quitting, and a launch's first reading of its slots, may wait for the remote
     * @param isAccount whether the remote is the player's own account, to which they may never sign in
     * @param location where the local store is, which tells a copy of the data folder from one that was restored
     */
    public record Settings(Duration every, Duration longestWait, boolean isAccount, String location) {}

    private final ReplicaPair pair;
    private final PlayerKeys keys;
    private final Settings settings;
    private final DeviceNote device;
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
    private volatile boolean hasSynced;
    private volatile @Nullable RestoredBackups backups;
    private volatile @Nullable IOException failure;
    private volatile @Nullable Long waitingBegan;
    private volatile boolean isLocalDurable = true;

    public SyncRounds(ReplicaPair pair, PlayerKeys keys, Settings settings) {
        this.pair = pair;
        this.settings = settings;
        this.keys = keys;
        device = new DeviceNote(pair.local(), keys, pair.remote().name());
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

    /** Has each round look for restored backups first. The first call counts. */
    public void watch(RestoredBackups.Folders folders) {
        if (backups == null) {
            backups = new RestoredBackups(pair, folders);
        }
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
        Log.bestEffort("The local store is unreachable, which its first use will report", () -> {
            device.read();
            isLocalDurable = pair.local().isDurable();
        });
        repeatThoroughRound();
    }

    @Override
    public void beforeReading() {
        boolean hasNothing = device.isNew() && device.hadNoSaves() && !hasSaved;
        awaitFirstRound(
                hasNothing ? settings.longestWait() : Collections.min(List.of(BRIEF_WAIT, settings.longestWait())));
    }

    @Override
    public boolean isUnheard() {
        return !hasSynced && !(device.isNew() && isSignedOut());
    }

    @Override
    public void noteLoad(Slot slot) {
        pair.noteLoad(slot);
    }

    @Override
    public boolean confirmEmpty() throws IOException {
        if (!device.isNew()) {
            return false;
        }
        awaitFirstRound(settings.longestWait());
        IOException last = failure;
        if (!device.isNew()) {
            return true;
        } else if (isSignedOut()) {
            return false;
        }
        throw new StorageException(
                StorageException.kindOf(last).orElse(StorageException.Kind.UNREACHABLE),
                String.format(
                        "This device has no such save yet, but \"%s\" may. %s",
                        pair.remote().name(), last == null ? "Try again in a moment." : last.getMessage()),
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

    /** A player who has not signed in has nothing there. */
    private boolean isSignedOut() {
        return settings.isAccount()
                && StorageException.kindOf(failure).equals(Optional.of(StorageException.Kind.SIGN_IN_NEEDED));
    }

    /** The time counts from the launch's first wait. A remote that has failed is not waited for. */
    private void awaitFirstRound(Duration longest) {
        if (hasSynced || failure != null) {
            return;
        }
        long now = scheduler.nanoTime();
        long began = requireNonNullElse(waitingBegan, now);
        waitingBegan = began;
        long ends = began + longest.toNanos();
        try {
            if (ends - now > 0) {
                background.flush(longest).awaitUntil(ends);
            }
        } catch (IOException e) {
            background.report(e);
        }
    }

    /** Empty for a device that has nothing to go by. */
    private Optional<Key> recordKey() {
        return device.id()
                .filter(id -> isLocalDurable)
                .map(id -> keys.synced()
                        .child(id + "." + Hex.of(settings.location().hashCode(), 2 * Integer.BYTES) + ".device"));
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
            var round = new SyncStep.Round(pair.remote().list(keys.prefix()), written, isThorough);
            device.read();
            RestoredBackups watch = backups;
            if (watch != null && recordKey().isPresent()) {
                watch.keep(recordKey().get(), round);
            }
            SyncStep.tryEach(steps, step -> step.sync(round));
            device.noteRound();
            if (watch != null && recordKey().isPresent()) {
                Log.bestEffort(
                        "The next round records what this device holds",
                        () -> watch.record(recordKey().get(), round));
            }
        } catch (Throwable e) {
            needsThoroughRound.set(true);
            failure = e instanceof IOException cause ? background.describe(cause) : failure;
            throw e;
        }
        failure = null;
        hasSynced = true;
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
