package dev.kagari.core.store;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Warning;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.Save;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One player's slots of every kind, and the writing that goes on behind the game's back. Thread-safe. */
public final class SaveStore {
    private static final System.Logger LOG = System.getLogger("dev.kagari");

    private final ManualSlots manual;
    private final Autosaves autosaves;
    private final MetaStore meta;
    private final SaveEncoder encoder;
    private final Executor background;
    private final Consumer<Warning> warnings;
    private final AtomicInteger requests = new AtomicInteger();

    public SaveStore(
            ManualSlots manual,
            Autosaves autosaves,
            MetaStore meta,
            SaveEncoder encoder,
            Executor background,
            Consumer<Warning> warnings) {
        this.manual = manual;
        this.autosaves = autosaves;
        this.meta = meta;
        this.encoder = encoder;
        this.background = background;
        this.warnings = warnings;
    }

    /** Reads meta, and notes which saves the player finds in the slots. The game can start even if that fails. */
    public void open() {
        try {
            meta.load();
        } catch (IOException e) {
            warnMeta(e);
        }
        try {
            manual.list();
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "Slots not seen; a write will set their saves aside", e);
        }
    }

    public MetaStore meta() {
        return meta;
    }

    public int manualSlots() {
        return manual.count();
    }

    public boolean takesAutosaves() {
        return autosaves.areWanted();
    }

    /** Hands over an autosave and returns at once. */
    public void commit(Save save) {
        autosaves.enqueue(save);
        writeInBackground();
    }

    public void save(Slot slot, Save save) throws IOException {
        requireWritable(slot);
        if (meta.hasChanges() || autosaves.hasPending()) {
            writeInBackground();
        }
        Thumbnail thumbnail = save.envelope().info().thumbnail();
        if (thumbnail != null) {
            // The thumbnail keeps the result. Its own thread, so as not to wait behind a queue of autosaves.
            CompletableFuture.supplyAsync(thumbnail::png, work -> new Thread(work, "kagari-thumbnail").start())
                    .join();
        }
        manual.write(slot, encoder.encode(save), save.envelope().lineage());
        // Most often this only waits for the write that began above, beside the save's.
        writeMeta();
    }

    /** Puts a save's bytes into a slot, unless it is in use and not to be replaced. */
    public boolean put(Slot slot, byte[] bytes, Lineage lineage, boolean replace) throws IOException {
        requireWritable(slot);
        if (manual.read(slot).isPresent() && !replace) {
            return false;
        }
        manual.write(slot, bytes, lineage);
        return true;
    }

    public Optional<byte[]> read(Slot slot) throws IOException {
        if (isAutomatic(slot)) {
            return autosaves.read(slot);
        }
        return manual.has(slot) ? manual.read(slot) : Optional.empty();
    }

    public List<SlotEntry> list() throws IOException {
        return Stream.concat(manual.list().stream(), autosaves.list().stream()).toList();
    }

    public void delete(Slot slot) throws IOException {
        if (isAutomatic(slot)) {
            autosaves.delete(slot);
        } else {
            requireWritable(slot);
            manual.delete(slot);
        }
    }

    /** Writes what is waiting, on this thread. One failure does not keep the rest from being tried. */
    public void flush() throws IOException {
        try {
            autosaves.drain();
        } catch (IOException e) {
            writeMeta();
            throw new IOException(autosaveFailed(e), e);
        }
        meta.write();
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

    private static boolean isAutomatic(Slot slot) {
        return slot.kind() == Slot.Kind.AUTO || slot.kind() == Slot.Kind.EARLIER;
    }

    private void writeInBackground() {
        if (requests.getAndIncrement() == 0) {
            background.execute(this::serveRequests);
        }
    }

    /** Each round of writing serves all the requests that came before it. */
    private void serveRequests() {
        for (int waiting = requests.get(); waiting > 0; waiting = requests.addAndGet(-waiting)) {
            try {
                autosaves.drain();
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                warnings.accept(new Warning(Warning.Kind.AUTOSAVE_FAILED, autosaveFailed(e)));
            }
            writeMeta();
        }
    }

    private void writeMeta() {
        try {
            meta.write();
        } catch (IOException | RuntimeException e) {
            warnMeta(e);
        }
    }

    private void warnMeta(Exception failure) {
        warnings.accept(new Warning(
                Warning.Kind.META_FAILED, "The record of read lines is out of reach. " + failure.getMessage()));
    }

    private static String autosaveFailed(Throwable failure) {
        return "The autosave failed. " + failure.getMessage();
    }
}
