package dev.kagari.core.pipeline;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.toSet;

import dev.kagari.api.Warning;
import dev.kagari.api.storage.Write;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.save.Content;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.Resolution;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.SlotRule;
import dev.kagari.core.slots.StoredSave;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.SaveSerializer;
import dev.kagari.core.storage.StorageCall;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One end of a tee: a queue of its own and a background writer, in front of a folder of autosaves. Thread-safe. */
public final class Branch implements Stage {
    /**
     * A save to remove.
     *
     * @param recorded if other stores must learn of it: set once a store that outlives the process has it
     */
    record Deletion(long id, @Nullable AtomicBoolean recorded) {}

    private final String name;
    private final SlotRule rule;
    private final boolean isSynced;
    private final SaveSerializer serializer;
    private final AutosaveNumbers numbers;

    // Two views of one folder, so that a write that hangs does not count against reads.
    private final AutosaveFolder forReading;
    private final AutosaveFolder forWriting;
    private final AutosaveWriter writer;
    private final BackgroundWriter background;
    private final List<PendingAutosave> queue = new ArrayList<>();
    private final Queue<Deletion> deletions = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean isLeaving = new AtomicBoolean();
    private final Set<Long> reportedIncomplete = ConcurrentHashMap.newKeySet();

    /** The IDs of what the folder held at the launch. Null if that is not known. */
    private volatile @Nullable Set<Long> foundAtLaunch;

    public Branch(
            String name,
            AutosaveFolder folder,
            int keep,
            boolean isSynced,
            SaveSerializer serializer,
            AutosaveNumbers numbers) {
        this.name = name;
        this.isSynced = isSynced;
        this.serializer = serializer;
        this.numbers = numbers;
        rule = new SlotRule(keep);
        forReading = new AutosaveFolder(folder.backend().timedApart(), folder.prefix());
        forWriting = new AutosaveFolder(folder.backend().timedApart(), folder.prefix());
        writer = new AutosaveWriter(forWriting, rule, isSynced);
        background = new BackgroundWriter(
                forWriting.backend(),
                this::hasWork,
                this::writeWhatWaits,
                "The autosave failed on \"" + name + "\".",
                failure -> warn(Warning.Kind.AUTOSAVE_FAILED, String.valueOf(failure.getMessage()), failure));
    }

    public AutosaveFolder folder() {
        return forReading;
    }

    public SlotRule rule() {
        return rule;
    }

    String name() {
        return name;
    }

    boolean isSynced() {
        return isSynced;
    }

    SaveSerializer serializer() {
        return serializer;
    }

    AutosaveWriter writer() {
        return writer;
    }

    BackgroundWriter background() {
        return background;
    }

    Queue<Deletion> deletions() {
        return deletions;
    }

    /** Queues a save without touching storage. The queue holds only what the folder would keep. */
    void enqueue(PendingAutosave save) {
        synchronized (queue) {
            queue.removeIf(other -> other.isInterim() && save.continues(other));
            queue.add(save);
            int leaving = queue.size() - 1 - rule.keep() - (save.isInterim() && rule.keep() > 1 ? 1 : 0);
            if (leaving >= 0 && save.continues(queue.get(leaving))) {
                queue.remove(leaving);
            } else if (leaving >= 0) {
                List<StoredSave> asStored = queue.stream()
                        .map(other -> StoredSave.unread(
                                writer.keyOf(other.id(), other.sequence()), other.content(), Optional::empty))
                        .collect(toImmutableList());
                for (StoredSave obsolete : rule.classify(asStored).obsolete()) {
                    queue.removeIf(other -> other.sequence() == obsolete.key().number());
                }
            }
        }
    }

    /** Has the next round store the last autosave whole, since the game may not run again. */
    void prepareToLeave() {
        isLeaving.set(writer.endsInChanges());
    }

    List<PendingAutosave> queued() {
        synchronized (queue) {
            return List.copyOf(queue);
        }
    }

    /** A waiting autosave as it will be stored here. */
    StoredSave asStored(PendingAutosave save, long leastNumber) {
        Content content;
        try {
            content = new Content.Valid(serializer.transform(save.save()).envelope());
        } catch (IOException e) {
            // Its write will report this.
            content = save.content();
        }
        return StoredSave.unread(
                writer.keyOf(save.id(), Math.max(leastNumber, numbers.of(save.sequence()))),
                content,
                () -> Optional.of(new SaveImage(
                        serializer.serialize(save.save()), serializer.codecs(), AutosaveFolder.STAMP_PLACE)));
    }

    /** With several branches it works in the background, and finds the highest number ahead of the first autosave. */
    void open(boolean isAlone) {
        if (isSynced) {
            Log.bestEffort(
                    "Autosaves not seen; at worst they will count as a fork",
                    () -> writer.markShown(forReading.read()));
        }
        if (isAlone) {
            Log.bestEffort(
                    "The store is unreachable, which its first use will report",
                    () -> forReading
                            .backend()
                            .start(StorageCall.SHORT_TIMEOUT, this::listAtLaunch)
                            .await());
            return;
        }
        numbers.raiseToTimeOfDay();
        forReading.backend().tasks().background(() -> {
            try {
                numbers.raiseAbove(SaveKey.highest(listAtLaunch().stream()), 1);
            } catch (IOException e) {
                warnOfAbsence(e);
            }
        });
    }

    /** Whether it was here at the launch. If that is not known, it is taken to have been. */
    boolean wasFoundAtLaunch(long id) {
        Set<Long> found = foundAtLaunch;
        return found == null || found.contains(id);
    }

    /** A synced folder's forks are left to its rounds. */
    List<StoredSave> read() throws IOException {
        List<StoredSave> saves = isSynced ? forReading.read() : forReading.readResolved();
        if (saves.stream().anyMatch(save -> save.content().isIncomplete())) {
            Resolution listed = rule.classify(saves);
            Lists.concat(listed.current(), listed.kept()).forEach(this::warnOnceIfIncomplete);
        }
        return saves;
    }

    private void warnOnceIfIncomplete(StoredSave save) {
        if (save.content().isIncomplete() && reportedIncomplete.add(save.id())) {
            forReading
                    .backend()
                    .listeners()
                    .warn(
                            Warning.Kind.AUTOSAVE_INCOMPLETE,
                            "The autosave " + save.key().path().name()
                                    + " is passed over, because its base is damaged or has not arrived. If another program syncs the saves, let it finish and load again. Otherwise delete it.");
        }
    }

    private List<SaveKey> listAtLaunch() throws IOException {
        List<SaveKey> keys = forReading.keys();
        foundAtLaunch = keys.stream().map(SaveKey::id).collect(toSet());
        return keys;
    }

    void warnOfAbsence(IOException failure) {
        warn(
                Warning.Kind.BRANCH_UNREACHABLE,
                String.format(
                        "The autosaves on \"%s\" are out of reach, and may be newer than the others. %s",
                        name, failure.getMessage()),
                failure);
    }

    private void warn(Warning.Kind kind, String message, IOException cause) {
        if (!forReading.backend().tasks().isStopped()) {
            forReading.backend().listeners().warn(kind, message, cause);
        }
    }

    private boolean hasWork() {
        synchronized (queue) {
            return !queue.isEmpty() || !deletions.isEmpty() || isLeaving.get();
        }
    }

    private void writeWhatWaits() throws IOException {
        for (Deletion deletion : List.copyOf(deletions)) {
            delete(deletion);
        }
        List<PendingAutosave> waiting = queued();
        long last = waiting.isEmpty() ? 0 : waiting.get(waiting.size() - 1).sequence();
        var unencodable = new LinkedHashMap<PendingAutosave, IOException>();
        // By sequence and not from that list, since a save that gives way meanwhile is owed its replacement.
        for (PendingAutosave save = firstAfter(0);
                save != null;
                save = save.sequence() < last ? firstAfter(save.sequence()) : null) {
            write(save, unencodable);
        }
        if (isLeaving.getAndSet(false)) {
            Log.bestEffort("The last autosave still needs its base", () -> writer.makeLastWhole(name));
        }
        if (!unencodable.isEmpty()) {
            throw unencodable.values().iterator().next();
        }
    }

    private void delete(Deletion deletion) throws IOException {
        writer.delete(deletion.id());
        AtomicBoolean recorded = deletion.recorded();
        if (recorded != null) {
            Log.bestEffort("A deletion is not recorded here, and fails if it is nowhere else either", () -> {
                forWriting.recordDeletion(deletion.id());
                recorded.compareAndSet(false, forWriting.backend().isDurable());
            });
        }
        deletions.remove(deletion);
    }

    /** A save that cannot even be encoded must not block those behind it. */
    private void write(PendingAutosave save, Map<PendingAutosave, IOException> unencodable) throws IOException {
        var encoded = new AtomicBoolean();
        try {
            forWriting
                    .backend()
                    .reportingWrite(
                            Write.Kind.AUTOSAVE,
                            name,
                            () -> writer.encode(save, serializer),
                            ready -> ready.bytes().length,
                            ready -> {
                                encoded.set(true);
                                writer.add(save, ready, highest -> {
                                    numbers.raiseAbove(highest, save.sequence());
                                    return numbers.of(save.sequence());
                                });
                            });
        } catch (IOException e) {
            if (encoded.get()) {
                throw e;
            }
            unencodable.put(save, e);
            return;
        }
        synchronized (queue) {
            queue.remove(save);
            queue.removeIf(other -> unencodable.containsKey(other) && save.continues(other));
            unencodable.keySet().retainAll(queue);
        }
    }

    private @Nullable PendingAutosave firstAfter(long sequence) {
        synchronized (queue) {
            return queue.stream()
                    .filter(save -> save.sequence() > sequence)
                    .findFirst()
                    .orElse(null);
        }
    }
}
