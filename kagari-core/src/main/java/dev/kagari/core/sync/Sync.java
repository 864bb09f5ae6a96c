package dev.kagari.core.sync;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.core.player.Mirror;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.StorageCall;
import dev.kagari.core.storage.TaskRunner;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one player's two halves of a synced store level, in rounds in the background. A round works from what the two
 * hold and remembers nothing, so that a crash at any point leaves the next one nothing to get wrong. Thread-safe.
 */
public final class Sync implements Mirror {
    // A burst of saves goes as one round, which also spares services that limit their calls.
    private static final Duration GATHERING = Duration.ofSeconds(1);

    /**
     * What is kept level, and when.
     *
     * @param sections in the order in which they must go
     * @param isAccount whether the remote is the player's own account, to which they may never sign in
     */
    public record Scope(
            Key player,
            List<Key> shelves,
            List<Section> sections,
            Duration every,
            Duration patience,
            boolean isAccount) {}

    private final LocalHalf game;
    private final Halves halves;
    private final Scope scope;
    private final FirstContact firstContact;
    private final Arrivals arrivals;
    private final TaskRunner crew;
    private final Changes changes;
    private final BackgroundWriter worker;
    private final AtomicBoolean roundIsDue = new AtomicBoolean();
    private final AtomicReference<@Nullable String> reported = new AtomicReference<>();
    private volatile @Nullable IOException failure;

    private volatile @Nullable Long waitingEnds;
    private volatile boolean isLocalDurable = true;

    public Sync(LocalHalf game, Halves halves, Scope scope, FirstContact firstContact, Arrivals arrivals) {
        this.firstContact = firstContact;
        this.arrivals = arrivals;
        this.game = game;
        this.halves = halves;
        this.scope = scope;
        crew = halves.crew();
        changes = game.changes();
        worker = new BackgroundWriter(crew, halves.remote(), this::round, this::warn);
        changes.onChange(this::soon);
    }

    @Override
    public void open() {
        try {
            firstContact.open();
            isLocalDurable = game.isDurable();
        } catch (IOException | UncheckedIOException e) {
            TaskRunner.LOG.log(System.Logger.Level.DEBUG, "The local half is away, which its first use will report", e);
        }
        noteAutosavesSeen();
        lookAtAll();
    }

    @Override
    public void beforeLook() {
        if (firstContact.hadNoSaves() && !changes.anySaved()) {
            awaitFirstRound();
        }
    }

    @Override
    public void noteLoad(Slot slot) {
        arrivals.noteLoad(slot);
    }

    @Override
    public boolean confirmEmpty() throws IOException {
        if (!firstContact.isAwaited()) {
            return false;
        }
        awaitFirstRound();
        IOException last = failure;
        if (!firstContact.isAwaited()) {
            return true;
        } else if (scope.isAccount()
                && StorageException.kindOf(last).equals(Optional.of(StorageException.Kind.SIGN_IN_NEEDED))) {
            // A player who has not signed in has nothing there.
            return false;
        }
        throw new StorageException(
                StorageException.kindOf(last).orElse(StorageException.Kind.UNREACHABLE),
                "This device has no such save yet, but \"%s\" may. %s"
                        .formatted(halves.remote().name(), last == null ? "Try again in a moment." : last.getMessage()),
                last);
    }

    @Override
    public void syncNow() throws IOException {
        changes.wantAll();
        worker.finish(StorageCall.PATIENTLY).await();
    }

    @Override
    public Closeable leave() {
        if (!isLocalDurable) {
            return worker.finish(StorageCall.PATIENTLY)::await;
        }
        StorageCall<BackgroundWriter> lastRound = worker.finish(scope.patience());
        long ends = crew.scheduler().nanoTime() + scope.patience().toNanos();
        return () -> {
            try {
                lastRound.awaitUntil(ends);
            } catch (IOException e) {
                if (!scope.patience().isZero() && reported.get() == null) {
                    warn(e);
                }
            }
        };
    }

    /** Waits once in a launch, and not at all for a remote that has failed. */
    private void awaitFirstRound() {
        if (!firstContact.isAwaited() || failure != null) {
            return;
        }
        long now = crew.scheduler().nanoTime();
        long ends = requireNonNullElse(waitingEnds, now + scope.patience().toNanos());
        waitingEnds = ends;
        try {
            if (ends - now > 0) {
                worker.finish(scope.patience()).awaitUntil(ends);
            }
        } catch (IOException e) {
            warn(e);
        }
    }

    @Override
    public void noteAutosavesSeen() {
        try {
            Failures.each(scope.shelves(), game::noteSeen);
        } catch (IOException e) {
            TaskRunner.LOG.log(System.Logger.Level.DEBUG, "Autosaves not seen; at worst they will count as a fork", e);
        }
    }

    private void lookAtAll() {
        if (!crew.isDismissed()) {
            changes.wantAll();
            worker.wake();
            crew.scheduler().schedule(scope.every(), this::lookAtAll);
        }
    }

    private void soon() {
        if (roundIsDue.compareAndSet(false, true)) {
            crew.scheduler().schedule(GATHERING, () -> {
                roundIsDue.set(false);
                worker.wake();
            });
        }
    }

    private void round() throws IOException {
        Optional<Changes.Batch> batch = changes.take();
        if (batch.isEmpty()) {
            return;
        }
        boolean isDone = false;
        try {
            var round = new Section.Round(
                    halves.remote().list(scope.player()),
                    batch.get().keys(),
                    batch.get().isThorough());
            Failures.each(scope.sections(), section -> section.sync(round));
            isDone = true;
            failure = null;
            firstContact.made();
            reported.set(null);
        } catch (IOException e) {
            failure = new IOException(
                    "Syncing with \"%s\" failed. %s".formatted(halves.remote().name(), e.getMessage()), e);
            throw requireNonNull(failure);
        } finally {
            if (!isDone) {
                changes.wantAll();
            }
        }
    }

    /** Once for an outage, and again if its kind changes. */
    private void warn(IOException problem) {
        String kind = StorageException.kindOf(problem).toString();
        if (!kind.equals(reported.getAndSet(kind)) && !crew.isDismissed()) {
            crew.warn(
                    Warning.Kind.SYNC_FAILED,
                    problem.getMessage()
                            + (isLocalDurable
                                    ? " Your saves are safe on this device, and will be sent later."
                                    : " Your latest saves will be lost if the game ends before they are sent."));
        }
    }
}
