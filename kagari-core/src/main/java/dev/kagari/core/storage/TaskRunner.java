package dev.kagari.core.storage;

import dev.kagari.api.Warning;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.Write;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The threads, the time and the listeners that all of a player's stores share. */
public final class TaskRunner {
    public static final System.Logger LOG = System.getLogger("dev.kagari");

    /** Makes bytes. */
    @FunctionalInterface
    public interface Encoding {
        byte[] run() throws IOException;
    }

    /** Stores bytes. */
    @FunctionalInterface
    public interface Storing {
        void run(byte[] bytes) throws IOException;
    }

    private final Executor writers;
    private final Executor errands;
    private final Scheduler scheduler;
    private final Consumer<Warning> warnings;
    private final Consumer<Write> writes;
    private final Executor strays;
    private final AtomicBoolean dismissed;

    /**
     * @param errands runs what someone waits for
     * @param strays runs what closing does not wait for
     */
    public TaskRunner(
            Executor writers,
            Executor errands,
            Executor strays,
            Scheduler scheduler,
            Consumer<Warning> warnings,
            Consumer<Write> writes) {
        this(writers, errands, strays, scheduler, warnings, writes, new AtomicBoolean());
    }

    private TaskRunner(
            Executor writers,
            Executor errands,
            Executor strays,
            Scheduler scheduler,
            Consumer<Warning> warnings,
            Consumer<Write> writes,
            AtomicBoolean dismissed) {
        this.strays = strays;
        this.dismissed = dismissed;
        this.writers = writers;
        this.errands = errands;
        this.scheduler = scheduler;
        this.warnings = warnings;
        this.writes = writes;
    }

    /** The same threads for one visit, which is dismissed by itself and may have a listener of its own. */
    public TaskRunner forVisit(@Nullable Consumer<Warning> ownWarnings) {
        return new TaskRunner(
                writers, errands, strays, scheduler, ownWarnings == null ? warnings : ownWarnings, writes);
    }

    /** For work that may hang on a remote store, and that closing therefore leaves behind. */
    public TaskRunner unawaited() {
        return new TaskRunner(
                writers instanceof BatchingExecutor ? strays : writers,
                strays,
                strays,
                scheduler,
                warnings,
                writes,
                dismissed);
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public void background(Runnable task) {
        try {
            writers.execute(task);
        } catch (RejectedExecutionException e) {
            // A game may shut its executor down before it closes Kagari.
            if (!isDismissed()) {
                errands.execute(task);
            }
        }
    }

    public <T> StorageCall<T> errand(BackendHandle depot, Duration patience, StorageCall.Work<T> work) {
        return new StorageCall<>(depot, patience, work, errands, scheduler);
    }

    public void warn(Warning warning) {
        tell(warnings, warning);
    }

    public void warn(Warning.Kind kind, String message) {
        warn(new Warning(kind, message));
    }

    /** Encodes and stores something, and tells the listener how it went. */
    public void write(Write.Kind kind, String branch, Encoding encoding, Storing storing) throws IOException {
        long start = scheduler.nanoTime();
        int size = 0;
        try {
            byte[] bytes = encoding.run();
            size = bytes.length;
            storing.run(bytes);
        } catch (IOException e) {
            report(new Write(kind, branch, size, Duration.ofNanos(scheduler.nanoTime() - start), e));
            throw e;
        }
        report(new Write(kind, branch, size, Duration.ofNanos(scheduler.nanoTime() - start), null));
    }

    /** From now on no round of writing begins. */
    public void dismiss() {
        dismissed.set(true);
    }

    public boolean isDismissed() {
        return dismissed.get();
    }

    private void report(Write write) {
        LOG.log(System.Logger.Level.DEBUG, write::toString);
        tell(writes, write);
    }

    /** A listener that throws must not stop a save. */
    public static <T> void tell(Consumer<T> listener, T event) {
        try {
            listener.accept(event);
        } catch (RuntimeException | AssertionError e) {
            LOG.log(System.Logger.Level.WARNING, "A listener failed on " + event, e);
        }
    }
}
