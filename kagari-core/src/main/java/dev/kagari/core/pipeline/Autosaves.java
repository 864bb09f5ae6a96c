package dev.kagari.core.pipeline;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.storage.StorageException;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.save.Content;
import dev.kagari.core.slots.StoredSave;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.StorageCall;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;

/** The automatic slots and the earlier saves, over all branches. Thread-safe. */
public final class Autosaves {
    private final Pipeline pipeline;
    private final List<Branch> branches;
    private final List<BackgroundWriter> writers;

    /** How long a branch may keep silent: less, if there are others to answer for it. */
    private final Duration timeout;

    public Autosaves(Pipeline pipeline, List<Branch> branches) {
        this.pipeline = pipeline;
        this.branches = branches;
        writers = branches.stream().map(Branch::background).toList();
        timeout = branches.size() > 1 ? StorageCall.SHORT_TIMEOUT : StorageCall.LONG_TIMEOUT;
    }

    /** What a launch finds on its own device counts as shown to the player. */
    public void open() {
        for (Branch branch : branches) {
            if (branches.size() > 1) {
                branch.readHighestNumberSoon();
            }
            if (branch.isSynced()) {
                Log.bestEffort(
                        "Autosaves not seen; at worst they will count as a fork",
                        () -> branch.writer().markShown(branch.folder().read()));
            }
        }
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    /** Has the branches whose writes failed try again. */
    public void retry() {
        writers.forEach(BackgroundWriter::requestIfNeeded);
    }

    /** Lets all that waits through to the branches, and gives their writers. */
    public List<BackgroundWriter> releaseAll() {
        pipeline.releaseAll();
        return writers;
    }

    /** {@code isShown} is whether the player will see them. */
    public List<SlotEntry> list(boolean isShown) {
        AutosaveListing listing = listing();
        if (isShown) {
            listing.markShown();
        }
        var entries = new ArrayList<SlotEntry>();
        Map<Slot, AutosaveListing.Entry> slots = listing.slots();
        if (!slots.containsKey(Slot.auto(0))) {
            listing.failure()
                    .flatMap(failure -> Content.inaccessible(failure).listedAs(Slot.auto(0)))
                    .ifPresent(entries::add);
        }
        slots.forEach((slot, entry) -> entry.save().content().listedAs(slot).ifPresent(entries::add));
        return entries;
    }

    /** What every slot holds, which needs every branch. */
    public List<Content> contents() throws IOException {
        AutosaveListing listing = listing();
        listing.requireComplete();
        return listing.slots().values().stream()
                .map(entry -> entry.save().content())
                .toList();
    }

    /** Empty for an empty slot. */
    public Optional<SaveImage> read(Slot slot) throws IOException {
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            AutosaveListing listing = listing();
            if (slot.equals(Slot.auto(0))) {
                listing.markShown();
            }
            AutosaveListing.Entry entry = listing.slots().get(slot);
            if (entry == null) {
                listing.requireComplete();
                return Optional.empty();
            }
            Optional<SaveImage> image = read(entry);
            if (image.isPresent()) {
                return image;
            }
        }
        throw new StorageException(
                StorageException.Kind.CONFLICT,
                "Slot " + slot + " keeps changing. Close the other copies of the game and try again.");
    }

    public void delete(Slot slot) throws IOException {
        AutosaveListing listing = listing();
        AutosaveListing.Entry entry = listing.slots().get(slot);
        if (entry == null) {
            listing.requireComplete();
        } else {
            delete(entry.save().id());
        }
    }

    /** Empty if it has been rotated away or deleted since it was listed. */
    Optional<SaveImage> read(AutosaveListing.Entry entry) throws IOException {
        StoredSave.Source source = entry.save().source();
        return (source instanceof StoredSave.Source.Stored
                        ? entry.branch()
                                .folder()
                                .backend()
                                .start(StorageCall.LONG_TIMEOUT, source::read)
                                .await()
                        : source.read())
                .filter(image -> !(image.content() instanceof Content.Tombstone));
    }

    void delete(long id) throws IOException {
        pipeline.waiting().values().stream()
                .flatMap(List::stream)
                .filter(save -> save.id() == id)
                .forEach(PendingAutosave::delete);
        var recorded = new AtomicBoolean();
        boolean hasOtherCopies = branches.size() > 1 || branches.get(0).isSynced();
        var deletion = new Branch.Deletion(id, hasOtherCopies ? recorded : null);
        pipeline.releaseAll();
        branches.forEach(branch -> branch.deletions().add(deletion));
        Map<BackgroundWriter, IOException> failures =
                BackgroundWriter.flushAll(writers, timeout).get();
        for (Branch branch : branches) {
            IOException failure = failures.get(branch.background());
            if (failure != null && branch.deletions().contains(deletion) && !recorded.get()) {
                branches.forEach(any -> any.deletions().remove(deletion));
                throw failure;
            } else if (failure != null) {
                branch.background().report(failure);
            }
        }
    }

    List<Branch> branches() {
        return branches;
    }

    /** Reads the branches, and has those that missed a delete catch up on it. */
    AutosaveListing listing() {
        AutosaveListing listing = readBranches();
        for (AutosaveListing.Entry leftover : listing.leftovers()) {
            Queue<Branch.Deletion> deletions = leftover.branch().deletions();
            if (deletions.stream()
                    .noneMatch(deletion -> deletion.id() == leftover.save().id())) {
                deletions.add(new Branch.Deletion(leftover.save().id(), null));
                leftover.branch().background().request();
            }
        }
        return listing;
    }

    AutosaveListing readBranches() {
        // Before the folders, so that a save that is written meanwhile is seen twice and not missed.
        Map<Branch, List<PendingAutosave>> waiting = pipeline.waiting();
        var listing = new AutosaveListing();
        var reads = new LinkedHashMap<Branch, StorageCall<List<StoredSave>>>();
        for (Branch branch : branches) {
            branch.deletions().forEach(deletion -> listing.addDeleted(deletion.id()));
            reads.put(branch, branch.folder().backend().start(timeout, branch.folder()::read));
        }
        reads.forEach((branch, read) -> {
            List<StoredSave> held = List.of();
            try {
                held = read.await();
            } catch (IOException e) {
                listing.addAbsent(branch, e);
                branch.warnOfAbsence(e);
            }
            listing.add(branch, held, waiting.getOrDefault(branch, List.of()));
        });
        return listing;
    }
}
