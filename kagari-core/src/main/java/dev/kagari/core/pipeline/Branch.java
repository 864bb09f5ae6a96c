package dev.kagari.core.pipeline;

import dev.kagari.api.Warning;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Write;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.SaveSerializer;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One end of a tee: a queue of its own and a worker, in front of a shelf. Thread-safe. */
public final class Branch implements Stage {
    /**
     * A save to remove.
     *
     * @param recorded if other branches must learn of it: set once a store that outlives the process has it
     */
    record Erasure(long id, @Nullable AtomicBoolean recorded) {}

    private final String name;
    private final int keep;
    private final SaveSerializer packer;
    private final Numbers numbers;
    private final TaskRunner crew;
    // Two views of one shelf, so that a write that hangs does not count against reads.
    private final Shelf forReading;
    private final Shelf forWriting;
    private final Keeper keeper;
    private final BackgroundWriter worker;
    private final List<Autosave> queue = new ArrayList<>();
    private final Queue<Erasure> erasures = new ConcurrentLinkedQueue<>();

    public Branch(
            String name,
            BackendHandle depot,
            Key prefix,
            int keep,
            SaveSerializer packer,
            Numbers numbers,
            TaskRunner crew) {
        this.name = name;
        this.keep = keep;
        this.packer = packer;
        this.numbers = numbers;
        this.crew = crew;
        forReading = new Shelf(depot.watchedApart(), prefix);
        forWriting = new Shelf(depot.watchedApart(), prefix);
        keeper = new Keeper(forWriting, keep);
        worker = new BackgroundWriter(
                crew,
                forWriting.depot(),
                this::writeWhatWaits,
                failure -> crew.warn(Warning.Kind.AUTOSAVE_FAILED, describe(failure)));
    }

    String name() {
        return name;
    }

    public Key prefix() {
        return forReading.prefix();
    }

    public int keep() {
        return keep;
    }

    SaveSerializer packer() {
        return packer;
    }

    Shelf shelf() {
        return forReading;
    }

    BackgroundWriter worker() {
        return worker;
    }

    String describe(IOException failure) {
        return "The autosave failed on \"" + name + "\". " + failure.getMessage();
    }

    /** Queues a save without touching storage. The queue holds only what the shelf would keep. */
    void enqueue(Autosave save) {
        synchronized (queue) {
            queue.add(save);
            int leaving = queue.size() - 1 - keep;
            if (leaving >= 0 && save.content().continues(queue.get(leaving).content())) {
                queue.remove(leaving);
            } else if (leaving >= 0) {
                queue.removeAll(Rotation.of(queue, keep).expired());
            }
        }
    }

    List<Autosave> queued() {
        synchronized (queue) {
            return List.copyOf(queue);
        }
    }

    Queue<Erasure> erasures() {
        return erasures;
    }

    boolean hasWork() {
        synchronized (queue) {
            return !queue.isEmpty() || !erasures.isEmpty();
        }
    }

    /** Finds the highest number here ahead of the first autosave. */
    void survey() {
        try {
            numbers.hear(Label.highest(forReading.labels()), 1);
        } catch (IOException e) {
            crew.warn(Warning.Kind.BRANCH_UNREACHABLE, describeAbsence(e));
        }
    }

    String describeAbsence(IOException failure) {
        return "The autosaves on \"%s\" are out of reach, and may be newer than the others. %s"
                .formatted(name, failure.getMessage());
    }

    boolean pin(byte[] bytes, long id, Label.Origin origin) throws IOException {
        return forWriting.pin(bytes, id, origin);
    }

    private void writeWhatWaits() throws IOException {
        for (Erasure erasure : List.copyOf(erasures)) {
            erase(erasure);
        }
        List<Autosave> waiting = queued();
        long last = waiting.isEmpty() ? 0 : waiting.get(waiting.size() - 1).sequence();
        // By sequence and not from that list, since a save that gives way meanwhile is owed its replacement.
        var unencodable = new LinkedHashMap<Autosave, IOException>();
        for (Autosave save = firstAfter(0);
                save != null;
                save = save.sequence() < last ? firstAfter(save.sequence()) : null) {
            write(save, unencodable);
        }
        if (!unencodable.isEmpty()) {
            throw unencodable.values().iterator().next();
        }
    }

    private void erase(Erasure erasure) throws IOException {
        keeper.erase(erasure.id());
        AtomicBoolean recorded = erasure.recorded();
        if (recorded != null) {
            try {
                forWriting.markDeleted(erasure.id());
                recorded.compareAndSet(false, forWriting.depot().isDurable());
            } catch (IOException e) {
                // It is gone from here. If another branch still has it and none has a marker, the delete fails.
                TaskRunner.LOG.log(System.Logger.Level.DEBUG, "Could not record a deletion", e);
            }
        }
        erasures.remove(erasure);
    }

    /** A save that cannot even be encoded must not block those behind it. */
    private void write(Autosave save, Map<Autosave, IOException> unencodable) throws IOException {
        var encoded = new AtomicBoolean();
        try {
            crew.write(
                    Write.Kind.AUTOSAVE,
                    name,
                    () -> save.isDeleted() ? forWriting.tombstone() : packer.pack(save.save()),
                    bytes -> {
                        encoded.set(true);
                        keeper.add(save, bytes, highest -> {
                            numbers.hear(highest, save.sequence());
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
            queue.removeIf(
                    other -> unencodable.containsKey(other) && save.content().continues(other.content()));
            unencodable.keySet().retainAll(queue);
        }
    }

    private @Nullable Autosave firstAfter(long sequence) {
        synchronized (queue) {
            return queue.stream()
                    .filter(save -> save.sequence() > sequence)
                    .findFirst()
                    .orElse(null);
        }
    }
}
