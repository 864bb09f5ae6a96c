package dev.kagari.core.pipeline;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.toSet;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.storage.StorageException;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.save.Content;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.StoredSave;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.storage.StorageCall;
import dev.kagari.core.storage.StorageWork;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The automatic slots and the earlier saves, over all branches. Thread-safe. */
public final class Autosaves {
    private final Pipeline pipeline;
    private final List<Branch> branches;
    private final List<BackgroundWriter> writers;

    /** How long a branch may keep silent: less, if there are others to answer for it. */
    private final Duration timeout;

    /** What {@link #find} last gave, and the save that it meant. */
    private record Found(Slot slot, long id) {}

    private volatile @Nullable Found found;

    private final ListedSaves handedOut = new ListedSaves();

    /** The IDs in the last listing that reached the game. */
    private volatile Set<Long> listed = Set.of();

    public Autosaves(Pipeline pipeline, List<Branch> branches) {
        this.pipeline = pipeline;
        this.branches = branches;
        writers = branches.stream().map(Branch::background).collect(toImmutableList());
        timeout = branches.size() > 1 ? StorageCall.SHORT_TIMEOUT : StorageCall.LONG_TIMEOUT;
    }

    public void open() {
        branches.forEach(branch -> branch.open(branches.size() == 1));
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

    /** After a flush, when the game may not run again. The saves are stored already, so a failure loses nothing. */
    public void makeLastWhole() {
        branches.forEach(Branch::prepareToLeave);
        BackgroundWriter.flushAll(writers, timeout).get().forEach(BackgroundWriter::report);
    }

    /** For the player to see. */
    public List<SlotEntry> list() {
        AutosaveListing listing = listing();
        listing.markShown();
        noteListed(listing);
        var entries = new ArrayList<SlotEntry>();
        Map<Slot, AutosaveListing.Entry> slots = listing.slots();
        if (!slots.containsKey(Slot.auto(0))) {
            listing.failure()
                    .flatMap(failure -> Content.inaccessible(failure).listedAs(Slot.auto(0)))
                    .ifPresent(entries::add);
        }
        slots.forEach((slot, entry) -> handOut(listing, slot, entry).ifPresent(entries::add));
        return entries;
    }

    /** What {@code auto-0} holds. */
    public Optional<Content> newest() {
        AutosaveListing listing = listing();
        return Optional.ofNullable(listing.slots().get(Slot.auto(0)))
                .map(entry -> entry.save().content())
                .or(() -> listing.failure().map(Content::inaccessible));
    }

    /** Where a listed save is now. It shows the player nothing, and so marks nothing as shown. */
    public Optional<Slot> find(SlotEntry shown) {
        AutosaveListing listing = listing();
        Optional<Long> id = handedOut.idOf(shown);
        Optional<Found> now = listing.slots().entrySet().stream()
                .filter(held -> id.isPresent()
                        ? held.getValue().save().id() == id.get()
                        : listing.describe(held.getKey(), held.getValue()).equals(Optional.of(shown)))
                .findFirst()
                .map(held -> new Found(held.getKey(), held.getValue().save().id()));
        found = now.orElse(null);
        return now.map(Found::slot);
    }

    /** An entry for the game, by which its save can be found again. */
    Optional<SlotEntry> handOut(AutosaveListing listing, Slot slot, AutosaveListing.Entry entry) {
        Optional<SlotEntry> described = listing.describe(slot, entry);
        described.ifPresent(shown -> handedOut.add(shown, entry.save().id()));
        return described;
    }

    /** Whether an entry that the game was given and one of a later listing stand for one save. */
    boolean areOneSave(SlotEntry given, SlotEntry later) {
        Optional<Long> id = handedOut.idOf(given);
        return id.isPresent() ? id.equals(handedOut.idOf(later)) : given.equals(later);
    }

    /** A game that syncs and has listed nothing can only mean the slots as they now are. */
    public void noteSynced() {
        if (listed.isEmpty()) {
            noteListed(listing());
        }
    }

    void noteListed(AutosaveListing listing) {
        handedOut.forgetUnused();
        listed = listing.slots().values().stream()
                .map(entry -> entry.save().id())
                .collect(toSet());
    }

    /** The very object that {@link #find} gave stands for its save, which may have moved again since. */
    @SuppressWarnings("ReferenceEquality")
    private Optional<Long> pinnedBy(Slot slot) {
        return Optional.ofNullable(found).filter(last -> last.slot == slot).map(Found::id);
    }

    private AutosaveListing.@Nullable Entry entryFor(Slot slot, AutosaveListing listing) {
        Map<Slot, AutosaveListing.Entry> slots = listing.slots();
        Optional<Long> id = pinnedBy(slot);
        return id.isEmpty()
                ? slots.get(slot)
                : slots.values().stream()
                        .filter(entry -> entry.save().id() == id.get())
                        .findFirst()
                        .orElse(null);
    }

    /** Another copy's autosave moves those behind it, so that the slot no longer holds what the player means. */
    private void requireSeenUpTo(Slot slot, AutosaveListing listing) throws IOException {
        for (var held : listing.slots().entrySet()) {
            StoredSave save = held.getValue().save();
            if (save.is(SaveKey.Kind.AUTO)
                    && !listed.contains(save.id())
                    && !pipeline.isOwn(save.content())
                    && !held.getValue().branch().wasFoundAtLaunch(save.id())) {
                throw new StorageException(
                        StorageException.Kind.CONFLICT,
                        "Nothing was deleted, since another device or copy of the game has autosaved meanwhile. List the slots, and try again.");
            } else if (held.getKey().equals(slot)) {
                return;
            }
        }
    }

    /** What every slot holds, which needs every branch. */
    public List<Content> contents() throws IOException {
        AutosaveListing listing = listing();
        listing.requireComplete();
        return listing.slots().values().stream()
                .map(entry -> entry.save().content())
                .collect(toImmutableList());
    }

    /** Empty for an empty slot. */
    public Optional<SaveImage> read(Slot slot) throws IOException {
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            AutosaveListing listing = listing();
            if (slot.equals(Slot.auto(0))) {
                listing.markShown();
                noteListed(listing);
            }
            AutosaveListing.Entry entry = entryFor(slot, listing);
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
        AutosaveListing.Entry entry = entryFor(slot, listing);
        if (entry == null) {
            listing.requireComplete();
            return;
        }
        if (pinnedBy(slot).isEmpty()) {
            requireSeenUpTo(slot, listing);
        }
        delete(entry.save().id());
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
        AutosaveListing listing = readBranches(branch -> branch::read);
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

    AutosaveListing readBranches(Function<Branch, StorageWork<List<StoredSave>>> reading) {
        // Before the folders, so that a save that is written meanwhile is seen twice and not missed.
        Map<Branch, List<PendingAutosave>> waiting = pipeline.waiting();
        var listing = new AutosaveListing();
        var reads = new LinkedHashMap<Branch, StorageCall<List<StoredSave>>>();
        for (Branch branch : branches) {
            branch.deletions().forEach(deletion -> listing.addDeleted(deletion.id()));
            reads.put(branch, branch.folder().backend().start(timeout, reading.apply(branch)));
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
