package dev.kagari.core.player;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Warning;
import dev.kagari.api.diff.Patch;
import dev.kagari.api.state.Moment;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Write;
import dev.kagari.core.format.StepsFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.history.JournalSpan;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.StorageCall;
import dev.kagari.core.storage.StorageWork;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The persisted history. Each push is written once, in a segment with those that came while the one before was being
 * written, and is never changed. Segments that no save and no game needs are swept away now and then. Thread-safe.
 */
public final class Journal {
    private static final int MOST_STEPS = 256;
    private static final int LISTINGS = 3;
    // Together they keep a player within the 100 files that a store such as Steam's may allow.
    private static final int MOST_SINGLE_FILES = 24;
    private static final int MOST_PACKS = 12;

    /** A push: the step that leads to moment {@code number}, after one of the run {@code parent}. */
    public record Step(long run, long number, long parent, Moment before, Moment after) {}

    /**
     * The segments that the stored saves need.
     *
     * @param isComplete false if a save could not be read, and so may need others
     */
    public record Needs(Set<Key> keys, boolean isComplete) {}

    /** A step that has been read back. */
    public record Found(long run, StepsFormat.Patches patches) {}

    private final BackendHandle backend;
    private final Key prefix;
    private final JournalFolder folder;
    private final int window;

    private final StorageWork<List<Content>> saved;
    private final BackgroundWriter background;
    private final Deque<Step> queue = new ArrayDeque<>();
    private final Map<Object, JournalSpan> inPlay = new ConcurrentHashMap<>();
    private final Set<Long> ownRuns = new HashSet<>();
    private @Nullable Set<JournalSegment> foundAtStart;
    private int singleFiles;

    /** {@code saved} gives what every slot holds. */
    public Journal(BackendHandle backend, PlayerKeys namespace, int window, StorageWork<List<Content>> saved) {
        this.backend = backend.timedApart();
        this.prefix = namespace.history();
        folder = new JournalFolder(this.backend, prefix);
        this.window = window;

        this.saved = saved;
        background = new BackgroundWriter(
                this.backend,
                this::hasWork,
                this::writeWhatWaits,
                "The undo history could not be stored.",
                failure -> backend.listeners().warn(Warning.Kind.HISTORY_FAILED, String.valueOf(failure.getMessage())));
    }

    /** Notes where a game now is, or with null that it has ended, and queues its new steps. It returns at once. */
    public void record(Object game, @Nullable JournalSpan span, List<Step> steps) {
        inPlay.compute(game, (same, before) -> span);

        synchronized (queue) {
            queue.addAll(steps);
            // Twice the window, since as many moments can be redone as undone.
            while (queue.size() > 2L * window) {
                queue.remove();
            }
        }
    }

    /** Has the queued steps written in the background. */
    public void writeSoon() {
        background.requestIfNeeded();
    }

    /** A span's steps, newest first, as far back as they are stored and valid. */
    public List<Found> read(JournalSpan span) throws IOException {
        if (hasWork()) {
            background.flush(StorageCall.SHORT_TIMEOUT).await();
        }
        return backend.start(StorageCall.SHORT_TIMEOUT, () -> readStored(span)).await();
    }

    /** Among the files here and those of another store. */
    public Needs needsAmong(Set<Key> here, BackendHandle other, Set<Key> there) throws IOException {
        Map<Key, List<JournalSegment>> files = folder.contentsOf(here);
        files.putAll(folder.in(other).contentsOf(there));
        Map<JournalSegment, Key> holders = JournalFolder.holders(files);
        var index = new JournalSegment.Index(holders.keySet());
        List<Content> saves = saved.run();
        return new Needs(
                saves.stream()
                        .flatMap(save -> save.envelopeIfReadable().map(Envelope::span).stream())
                        .flatMap(span -> index.along(span).stream())
                        .map(segment -> requireNonNull(holders.get(segment)))
                        .collect(Collectors.toSet()),
                saves.stream().noneMatch(Content.Unreadable.class::isInstance));
    }

    private boolean hasWork() {
        synchronized (queue) {
            return !queue.isEmpty();
        }
    }

    BackgroundWriter writer() {
        return background;
    }

    private List<Found> readStored(JournalSpan span) throws IOException {
        Map<Key, List<JournalSegment>> files = folder.list();
        for (int attempt = 1; ; attempt++) {
            List<Found> found = readFrom(files, span);
            // Its segments may have moved into a pack meanwhile.
            Map<Key, List<JournalSegment>> now = found.size() < span.newest() - span.oldest() ? folder.list() : files;
            if (attempt == LISTINGS || now.keySet().equals(files.keySet())) {
                return found;
            }
            files = now;
        }
    }

    private List<Found> readFrom(Map<Key, List<JournalSegment>> files, JournalSpan span) throws IOException {
        Map<JournalSegment, Key> holders = JournalFolder.holders(files);
        var read = new HashMap<JournalSegment, byte[]>();
        var found = new ArrayList<Found>();
        try {
            for (JournalSegment segment : new JournalSegment.Index(holders.keySet()).along(span)) {
                if (!read.containsKey(segment)) {
                    read.putAll(folder.read(requireNonNull(holders.get(segment))));
                }
                byte[] plain = read.get(segment);
                List<StepsFormat.Patches> steps = plain == null ? List.of() : StepsFormat.decode(plain);
                if (steps.size() != segment.last() - segment.first() + 1) {
                    break;
                }
                for (long step = span.newest() - found.size();
                        step >= segment.first() && step > span.oldest();
                        step--) {
                    found.add(new Found(segment.run(), steps.get((int) (step - segment.first()))));
                }
            }
        } catch (UnreadableException e) {
            Log.debug("A piece of the history cannot be read", e);
        }
        return found;
    }

    private void writeWhatWaits() throws IOException {
        Set<JournalSegment> atStart = foundAtStart;
        if (atStart == null) {
            Map<Key, List<JournalSegment>> files = folder.list();
            atStart = foundAtStart = JournalFolder.holders(files).keySet();
            singleFiles = (int) files.keySet().stream()
                    .filter(key -> !JournalFolder.isPack(key))
                    .count();
        }
        var batch = new ArrayList<Step>();
        for (Step step : queued()) {
            if (!batch.isEmpty() && (batch.size() == MOST_STEPS || batch.get(0).run() != step.run())) {
                write(batch, atStart);
                batch.clear();
            }
            batch.add(step);
        }
        if (!batch.isEmpty()) {
            write(batch, atStart);
        }
    }

    private List<Step> queued() {
        synchronized (queue) {
            return List.copyOf(queue);
        }
    }

    private void write(List<Step> batch, Set<JournalSegment> atStart) throws IOException {
        Step first = batch.get(0);
        var segment =
                new JournalSegment(first.run(), first.number(), first.number() + batch.size() - 1, first.parent());
        List<StepsFormat.Patches> steps = batch.stream()
                .map(step -> new StepsFormat.Patches(
                        Patch.between(step.after(), step.before()), Patch.between(step.before(), step.after())))
                .collect(toImmutableList());
        ownRuns.add(first.run());
        try {
            backend.reportingWrite(
                    Write.Kind.HISTORY,
                    backend.name(),
                    () -> backend.codecs().seal(StepsFormat.encode(steps)),
                    bytes -> backend.write(segment.under(prefix), bytes));
            singleFiles++;
        } catch (Limits.Exceeded e) {
            // No retry would help. A load will find the gap and say so.
            background.report(new IOException("A part of it is past Kagari's limits: " + e.getMessage() + "."));
        }
        synchronized (queue) {
            while (!queue.isEmpty()
                    && queue.element().run() == first.run()
                    && queue.element().number() <= segment.last()) {
                queue.remove();
            }
        }
        if (singleFiles >= MOST_SINGLE_FILES) {
            singleFiles = 0;
            Log.bestEffort("The history is packed another time", () -> compact(atStart));
        }
    }

    private void compact(Set<JournalSegment> atStart) throws IOException {
        Map<Key, List<JournalSegment>> files = folder.list();
        if (files.keySet().stream().filter(JournalFolder::isPack).count() < MOST_PACKS) {
            folder.packSingles(files);
            return;
        }
        Predicate<JournalSegment> isNeeded = segment -> true;
        try {
            isNeeded = needs(JournalFolder.holders(files).keySet(), atStart);
        } catch (IOException e) {
            Log.debug("A save is out of reach, so all of the history stays", e);
        }
        folder.sweep(files, isNeeded);
    }

    /** What another running copy of the game has written since this one began is left to that copy. */
    private Predicate<JournalSegment> needs(Set<JournalSegment> stored, Set<JournalSegment> atStart)
            throws IOException {
        var spans = new ArrayList<>(inPlay.values());
        List<Content> saves = saved.run();
        saves.forEach(save -> save.envelopeIfReadable().map(Envelope::span).ifPresent(spans::add));
        // A save that cannot be read today, as with a wrong key, may need any of the older segments.
        boolean allKnown = saves.stream().noneMatch(Content.Unreadable.class::isInstance);
        spans.addAll(inPlay.values());
        // A span is followed from its newest step, which may still be in the queue.
        var all = new ArrayList<>(stored);
        queued().forEach(step -> all.add(new JournalSegment(step.run(), step.number(), step.number(), step.parent())));
        var index = new JournalSegment.Index(all);
        var needed = new HashSet<JournalSegment>();
        spans.forEach(span -> needed.addAll(index.along(span)));
        return segment -> needed.contains(segment)
                || !(ownRuns.contains(segment.run()) || (allKnown && atStart.contains(segment)));
    }
}
