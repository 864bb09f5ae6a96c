package dev.kagari.core.pipeline;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.storage.Scheduler;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.storage.BackgroundWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries commits through the gates and tees to the branches' queues. It never touches storage. Thread-safe. */
public final class Pipeline {
    private final @Nullable Stage root;
    private final Scheduler scheduler;
    private final Runnable onRelease;
    private long commits;
    private final Set<Long> ownLines = new HashSet<>();

    /**
     * @param root null if nothing is ever autosaved
     * @param onRelease runs whenever a save reaches a branch
     */
    public Pipeline(@Nullable Stage root, Scheduler scheduler, Runnable onRelease) {
        this.root = root;
        this.scheduler = scheduler;
        this.onRelease = onRelease;
    }

    public boolean takesAutosaves() {
        return root != null;
    }

    /** Hands over an autosave and returns at once. */
    public void commit(FullSave save) {
        var reached = new ArrayList<BackgroundWriter>(4);
        synchronized (this) {
            ownLines.add(save.envelope().lineage().branch());
            send(new PendingAutosave(++commits, save), root, reached);
        }
        wake(reached);
    }

    /** Whether a timing holds an autosave back on every way, so that one made now would only take its place. */
    public synchronized boolean isHoldingBack() {
        return isHoldingBack(root);
    }

    private static boolean isHoldingBack(@Nullable Stage stage) {
        return stage instanceof Gate gate
                ? gate.held() != null || isHoldingBack(gate.next)
                : stage instanceof Stage.Tee tee && tee.branches().stream().allMatch(Pipeline::isHoldingBack);
    }

    /** Whether this launch made the save. */
    synchronized boolean isOwn(Content content) {
        return content instanceof Content.Valid save
                && ownLines.contains(save.envelope().lineage().branch());
    }

    /** Opens every gate. The caller sees to the writing. */
    synchronized void releaseAll() {
        releaseAll(root);
    }

    /** What is on its way to each branch, oldest first. */
    synchronized Map<Branch, List<PendingAutosave>> waiting() {
        var waiting = new HashMap<Branch, List<PendingAutosave>>();
        collect(root, List.of(), waiting);
        return waiting;
    }

    private void send(@Nullable PendingAutosave save, @Nullable Stage stage, List<BackgroundWriter> reached) {
        if (save == null) {
            return;
        }
        if (stage instanceof Branch branch) {
            branch.enqueue(save);
            reached.add(branch.background());
        } else if (stage instanceof Stage.Tee tee) {
            for (Stage next : tee.branches()) {
                send(save, next, reached);
            }
        } else if (stage instanceof Gate gate) {
            PendingAutosave held = gate.held();
            if (held != null && !save.continues(held)) {
                // It is the last of its line, so the new one is no substitute for it.
                send(gate.open(), gate.next, reached);
            }
            openAfter(gate.hold(save, scheduler.nanoTime()), gate, reached);
        }
    }

    private void openAfter(long nanos, Gate gate, List<BackgroundWriter> reached) {
        if (nanos <= 0) {
            send(gate.open(), gate.next, reached);
        } else if (gate.setAlarm()) {
            scheduler.schedule(Duration.ofNanos(nanos), () -> ring(gate));
        }
    }

    private void ring(Gate gate) {
        var reached = new ArrayList<BackgroundWriter>();
        synchronized (this) {
            long now = scheduler.nanoTime();
            gate.alarmRang(now);
            if (gate.held() != null) {
                openAfter(gate.timeLeft(now), gate, reached);
            }
        }
        wake(reached);
    }

    private void wake(List<BackgroundWriter> reached) {
        if (!reached.isEmpty()) {
            reached.forEach(BackgroundWriter::request);
            onRelease.run();
        }
    }

    private void releaseAll(@Nullable Stage stage) {
        if (stage instanceof Stage.Tee tee) {
            tee.branches().forEach(this::releaseAll);
        } else if (stage instanceof Gate gate) {
            send(gate.open(), gate.next, new ArrayList<>());
            releaseAll(gate.next);
        }
    }

    private static void collect(
            @Nullable Stage stage, List<PendingAutosave> heldAbove, Map<Branch, List<PendingAutosave>> waiting) {
        if (stage instanceof Branch branch) {
            waiting.put(
                    branch,
                    Stream.concat(branch.queued().stream(), heldAbove.stream()).collect(toImmutableList()));
        } else if (stage instanceof Stage.Tee tee) {
            tee.branches().forEach(next -> collect(next, heldAbove, waiting));
        } else if (stage instanceof Gate gate) {
            collect(
                    gate.next,
                    Stream.concat(Stream.ofNullable(gate.held()), heldAbove.stream())
                            .collect(toImmutableList()),
                    waiting);
        }
    }
}
