package dev.kagari.core.player;

import static java.util.stream.Collectors.joining;

import com.google.common.io.Closer;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.sync.Fork;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.pipeline.Autosaves;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Content;
import dev.kagari.core.storage.StorageCall;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One player's slots of every kind, with the meta and history that are written beside them. Thread-safe. */
public final class SaveStore {
    private final ManualSlots manual;
    private final Autosaves autosaves;
    private final MetaStore meta;
    private final @Nullable Journal journal;
    private final List<Companion> companions;
    private final List<Mirror> mirrors;
    private final Forks forks;

    public SaveStore(
            ManualSlots manual, Autosaves autosaves, MetaStore meta, @Nullable Journal journal, List<Mirror> mirrors) {
        this.mirrors = mirrors;
        forks = new Forks(manual, autosaves);
        this.manual = manual;
        this.autosaves = autosaves;
        this.meta = meta;
        this.journal = journal;
        companions = journal == null ? List.of(meta) : List.of(meta, journal);
    }

    /** Reads meta, and notes which saves the player finds in the slots. The game can start even if that fails. */
    public void open() {
        autosaves.open();
        meta.open();
        try {
            manual.list();
        } catch (IOException e) {
            TaskRunner.LOG.log(System.Logger.Level.DEBUG, "Slots not seen; a write will set their saves aside", e);
        }
        mirrors.forEach(Mirror::open);
    }

    public Autosaves autosaves() {
        return autosaves;
    }

    public MetaStore meta() {
        return meta;
    }

    /** Null unless the history is persisted. */
    public @Nullable Journal journal() {
        return journal;
    }

    public int manualSlots() {
        return manual.count();
    }

    /** Those that exported and imported files go through. */
    public Codecs fileCodecs() {
        return manual.codecs();
    }

    public boolean takesAutosaves() {
        return autosaves.pipeline().takesAutosaves();
    }

    /** Hands over an autosave and returns at once. */
    public void commit(FullSave save) {
        autosaves.pipeline().commit(save);
    }

    public void save(Slot slot, FullSave save) throws IOException {
        requireWritable(slot);
        autosaves.retry();
        Map<Companion, StorageCall<BackgroundWriter>> beside = finishCompanions(StorageCall.BRIEFLY);
        Thumbnail thumbnail = save.envelope().info().thumbnail();
        if (thumbnail != null) {
            // The thumbnail keeps the result. Its own thread, so as not to wait behind a queue of autosaves.
            CompletableFuture.supplyAsync(thumbnail::png, work -> new Thread(work, "kagari-thumbnail").start())
                    .join();
        }
        manual.write(slot, save);
        beside.forEach((companion, errand) -> {
            try {
                errand.await();
            } catch (IOException e) {
                companion.warn(e);
            }
        });
    }

    /** Puts a save's bytes into a writable slot, unless it is in use and not to be replaced. */
    public boolean put(Slot slot, byte[] bytes, Lineage lineage, boolean replace) throws IOException {
        if (!manual.isEmpty(slot) && !replace) {
            return false;
        }
        manual.write(slot, bytes, lineage);
        return true;
    }

    /** A slot's save, with its codecs undone. */
    public Optional<byte[]> read(Slot slot) throws IOException, UnreadableException {
        mirrors.forEach(Mirror::beforeLook);
        try {
            return readOrAwait(slot);
        } finally {
            mirrors.forEach(mirror -> mirror.noteLoad(slot));
        }
    }

    private Optional<byte[]> readOrAwait(Slot slot) throws IOException, UnreadableException {
        Optional<byte[]> found = readHere(slot);
        for (Mirror mirror : mirrors) {
            if (found.isEmpty() && mirror.confirmEmpty()) {
                found = readHere(slot);
            }
        }
        return found;
    }

    public List<SlotEntry> list() throws IOException {
        mirrors.forEach(Mirror::beforeLook);
        mirrors.forEach(Mirror::noteAutosavesSeen);
        return Stream.concat(manual.list().stream(), autosaves.list().stream()).toList();
    }

    /** It shows the player nothing, and so marks nothing as seen. */
    public Optional<Slot> find(SlotEntry listed) throws IOException {
        Slot slot = listed.slot();
        List<SlotEntry> now = isAutomatic(slot)
                ? autosaves.list()
                : manual.glance(slot).listedAs(slot).stream().toList();
        return now.contains(listed)
                ? Optional.of(slot)
                : now.stream()
                        .filter(entry -> entry instanceof SlotEntry.Saved saved
                                && listed instanceof SlotEntry.Saved shown
                                && saved.info().equals(shown.info()))
                        .map(SlotEntry::slot)
                        .findFirst();
    }

    public List<Fork> forks() throws IOException {
        mirrors.forEach(Mirror::beforeLook);
        return forks.list();
    }

    public boolean pick(Fork fork, SlotEntry.Saved choice) throws IOException {
        if (fork.inSlot().slot().kind() == Slot.Kind.AUTO) {
            mirrors.forEach(Mirror::noteAutosavesSeen);
        }
        return forks.pick(fork, choice);
    }

    /** Brings every synced store level with all that the game has stored or has waiting. */
    public void sync() throws IOException {
        flush();
        // One remote that is away must not keep the others from being tried.
        try (Closer all = Closer.create()) {
            mirrors.forEach(mirror -> all.register(mirror::syncNow));
        }
        flush();
    }

    /** Finishes what is half done: races in the manual slots, deletes that a branch missed, and syncing. */
    public void settle() throws IOException {
        manual.look(false);
        if (!mirrors.isEmpty()) {
            meta.open();
        }
        sync();
    }

    /** Gives the remotes a short time to take what is left. The rest goes at the next launch. */
    public void leave() throws IOException {
        try (Closer waits = Closer.create()) {
            mirrors.forEach(mirror -> waits.register(mirror.leave()));
        }
    }

    public void delete(Slot slot) throws IOException {
        if (isAutomatic(slot)) {
            autosaves.delete(slot);
        } else {
            requireWritable(slot);
            manual.delete(slot);
        }
    }

    /** Writes what is waiting. One failure does not keep the rest from being tried, and all are reported. */
    public void flush() throws IOException {
        Map<Companion, StorageCall<BackgroundWriter>> beside = finishCompanions(StorageCall.PATIENTLY);
        var failures = new ArrayList<>(autosaves.flush());
        beside.forEach((companion, errand) -> {
            try {
                errand.await();
            } catch (IOException e) {
                failures.add(new IOException(companion.describe(e), e));
            }
        });
        if (!failures.isEmpty()) {
            throw new IOException(
                    failures.stream().map(IOException::getMessage).collect(joining(" ")), failures.get(0));
        }
    }

    public void requireWritable(Slot slot) {
        if (!manual.has(slot)) {
            int count = manual.count();
            throw new IllegalArgumentException("%s. Use %squick."
                    .formatted(
                            isAutomatic(slot)
                                    ? "Slot " + slot + " is written automatically"
                                    : "There is no slot " + slot,
                            count == 0 ? "" : "0 to " + (count - 1) + " or "));
        }
    }

    /** What every slot holds. */
    public static List<Content> contents(ManualSlots manual, Autosaves autosaves) throws IOException {
        return Stream.concat(manual.contents().stream(), autosaves.contents().stream())
                .toList();
    }

    private Optional<byte[]> readHere(Slot slot) throws IOException, UnreadableException {
        if (slot.equals(Slot.auto(0))) {
            mirrors.forEach(Mirror::noteAutosavesSeen);
        }
        if (isAutomatic(slot)) {
            return autosaves.read(slot);
        }
        return manual.has(slot) ? manual.read(slot) : Optional.empty();
    }

    private Map<Companion, StorageCall<BackgroundWriter>> finishCompanions(Duration patience) {
        var errands = new LinkedHashMap<Companion, StorageCall<BackgroundWriter>>();
        for (Companion companion : companions) {
            if (companion.hasWork()) {
                errands.put(companion, companion.worker().finish(patience));
            }
        }
        return errands;
    }

    private static boolean isAutomatic(Slot slot) {
        return slot.kind() == Slot.Kind.AUTO || slot.kind() == Slot.Kind.EARLIER;
    }
}
