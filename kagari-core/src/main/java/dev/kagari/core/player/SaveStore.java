package dev.kagari.core.player;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.sync.Fork;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.pipeline.Autosaves;
import dev.kagari.core.pipeline.ForkResolver;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.slots.ConflictedCopies;
import dev.kagari.core.slots.ManualSlots;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.StorageCall;
import dev.kagari.core.util.Closer;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One player's slots of every kind, with the meta and history that are written beside them. Thread-safe. */
public final class SaveStore {
    private final ManualSlots manual;
    private final Autosaves autosaves;
    private final MetaStore meta;
    private final MetaStore device;
    private final ConflictedCopies copies;
    private final @Nullable Journal journal;
    private final List<RemoteSync> remotes;

    /** Of what is written beside saves, and whose failure does not fail them. */
    private final List<BackgroundWriter> sideWriters;

    public SaveStore(
            ManualSlots manual,
            Autosaves autosaves,
            MetaStore meta,
            MetaStore device,
            ConflictedCopies copies,
            @Nullable Journal journal,
            List<RemoteSync> remotes) {
        this.manual = manual;
        this.autosaves = autosaves;
        this.meta = meta;
        this.copies = copies;
        this.journal = journal;
        this.remotes = remotes;
        this.device = device;
        sideWriters = Lists.concat(
                List.of(meta.writer(), device.writer()), journal == null ? List.of() : List.of(journal.writer()));
    }

    /** Reads meta, and notes which saves the player finds in the slots. The game can start even if that fails. */
    public void open() {
        takeInCopies();
        autosaves.open();
        meta.open();
        Log.bestEffort("Slots not seen; a write will set their saves aside", () -> manual.list(true));
        remotes.forEach(RemoteSync::open);
    }

    public Autosaves autosaves() {
        return autosaves;
    }

    public MetaStore meta() {
        return meta;
    }

    /** The settings that are never synced. */
    public MetaStore device() {
        return device.opened();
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

    public void save(Slot slot, FullSave save) throws IOException {
        autosaves.retry();
        Supplier<Map<BackgroundWriter, IOException>> beside =
                BackgroundWriter.flushAll(sideWriters, StorageCall.SHORT_TIMEOUT);
        manual.write(slot, save);
        beside.get().forEach(BackgroundWriter::report);
    }

    /** Puts a save's bytes into a writable slot, unless it is in use and not to be replaced. */
    public boolean put(Slot slot, byte[] bytes, Envelope envelope, boolean replace) throws IOException {
        if (manual.read(slot, true).isPresent() && !replace) {
            return false;
        }
        manual.write(slot, bytes, envelope);
        return true;
    }

    /** Empty for an empty slot. */
    public Optional<SaveImage> read(Slot slot) throws IOException {
        beforeReading();
        try {
            Optional<SaveImage> found = readLocally(slot);
            for (RemoteSync remote : remotes) {
                if (found.isEmpty() && remote.confirmEmpty()) {
                    found = readLocally(slot);
                }
            }
            return found;
        } finally {
            remotes.forEach(remote -> remote.noteLoad(slot));
        }
    }

    public List<SlotEntry> list() throws IOException {
        beforeReading();
        var entries = new ArrayList<SlotEntry>();
        manual.list(true).forEach((slot, content) -> content.listedAs(slot).ifPresent(entries::add));
        entries.sort(Comparator.comparing((SlotEntry entry) -> entry.slot().kind())
                .thenComparing(entry -> entry.slot().name()));
        entries.addAll(autosaves.list());
        return List.copyOf(entries);
    }

    /** It shows the player nothing, and so marks nothing as shown. */
    public Optional<Slot> find(SlotEntry listed) throws IOException {
        Slot slot = listed.slot();
        return isAutomatic(slot)
                ? autosaves.find(listed)
                : manual.read(slot, false)
                        .flatMap(image -> image.content().listedAs(slot))
                        .filter(listed::equals)
                        .map(SlotEntry::slot);
    }

    /** No clock has a say while there is an autosave. One that cannot be read is still the newest, so that its load says so. */
    public Optional<Slot> newest() throws IOException {
        beforeReading();
        Map<Slot, Content> saves = manual.list(false);
        Content autosave = autosaves.newest().orElse(null);
        Stream<Slot> readable = saves.keySet().stream().filter(slot -> saves.get(slot) instanceof Content.Valid);
        Function<Slot, Envelope> envelopes =
                slot -> requireNonNull(saves.get(slot)).envelopeIfReadable().orElseThrow();
        if (autosave == null) {
            return readable.max(Comparator.comparing(
                            envelopes,
                            Comparator.comparing((Envelope save) ->
                                            save.info().time().toInstant())
                                    .thenComparingLong(Envelope::progress)))
                    .or(() -> saves.keySet().stream()
                            .filter(slot -> saves.get(slot) instanceof Content.Unreadable)
                            .findFirst());
        }
        return readable.filter(slot -> {
                    Content save = requireNonNull(saves.get(slot));
                    return save.continues(autosave) && !autosave.continues(save);
                })
                .max(Comparator.comparingLong(slot -> envelopes.apply(slot).progress()))
                .or(() -> Optional.of(Slot.auto(0)));
    }

    /** Whether a remote that may hold newer saves has not answered since the launch. */
    public boolean mayBeStale() {
        return remotes.stream().anyMatch(RemoteSync::isUnheard);
    }

    public ConflictedCopies conflictedCopies() {
        return copies;
    }

    public List<Fork> forks() throws IOException {
        beforeReading();
        return new ForkResolver(manual, autosaves).list();
    }

    public boolean pick(Fork fork, SlotEntry.Saved choice) throws IOException {
        return new ForkResolver(manual, autosaves).pick(fork, choice);
    }

    /** Sends every synced store all that the game has stored or has waiting, and receives what it has. */
    public void sync() throws IOException {
        takeInCopies();
        flush();
        // One remote that is unreachable must not keep the others from being tried.
        try (var all = new Closer()) {
            remotes.forEach(remote -> all.add(remote::syncNow));
        }
        flush();
        if (!remotes.isEmpty()) {
            autosaves.noteSynced();
        }
    }

    /** Finishes what is half done: races in the manual slots, deletes that a branch missed, and syncing. */
    public void finishPendingWork() throws IOException {
        manual.list(false);
        if (!remotes.isEmpty()) {
            meta.open();
        }
        sync();
    }

    /** Flushes, and gives the remotes a short time to take what is left. The rest goes at the next launch. */
    public void flushBeforeQuitting() throws IOException {
        flush();
        autosaves.makeLastWhole();
        try (var waits = new Closer()) {
            remotes.forEach(remote -> waits.add(remote.startLastRound()));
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

    public void flush() throws IOException {
        BackgroundWriter.flushAllOrThrow(Lists.concat(autosaves.releaseAll(), sideWriters));
    }

    public void requireWritable(Slot slot) {
        if (!manual.has(slot)) {
            int count = manual.count();
            throw new IllegalArgumentException(String.format(
                    "%s. Use %squick.",
                    isAutomatic(slot) ? "Slot " + slot + " is written automatically" : "There is no slot " + slot,
                    count == 0 ? "" : "0 to " + (count - 1) + " or "));
        }
    }

    private void beforeReading() {
        takeInCopies();
        remotes.forEach(RemoteSync::beforeReading);
    }

    private void takeInCopies() {
        Log.bestEffort("A conflicted copy stays where it is until the next reading", copies::takeIn);
    }

    private Optional<SaveImage> readLocally(Slot slot) throws IOException {
        return isAutomatic(slot) ? autosaves.read(slot) : manual.read(slot, true);
    }

    private static boolean isAutomatic(Slot slot) {
        return slot.kind() == Slot.Kind.AUTO || slot.kind() == Slot.Kind.EARLIER;
    }
}
