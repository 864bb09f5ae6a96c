package dev.kagari.core.pipeline;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.slots.Resolution;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.StoredSave;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The autosaves of all branches as one row of slots. Not thread-safe. */
final class AutosaveListing {
    /** A save, and the branch that has it or is about to. */
    record Entry(Branch branch, StoredSave save) {}

    /** A readable copy is better than any other, and then one with more history. */
    private static final Comparator<Entry> BEST_COPY = Comparator.comparingInt(entry -> entry.save
            .content()
            .envelopeIfReadable()
            .map(Envelope::moments)
            .orElse(entry.save.content().isInaccessible() ? -1 : -2));

    /** One save, over all its copies. */
    private record Row(Entry best, long number, boolean isCurrent) {
        Row merged(Row other) {
            return new Row(
                    BinaryOperator.maxBy(BEST_COPY).apply(best, other.best),
                    Math.max(number, other.number),
                    isCurrent || other.isCurrent);
        }

        boolean descendsFrom(Row other) {
            return best.save.is(SaveKey.Kind.AUTO)
                    && other.best.save.is(SaveKey.Kind.AUTO)
                    && best.save.content().continues(other.best.save.content())
                    // Unless the player has picked a restored backup over it.
                    && !(other.best.branch.isSynced()
                            && other.best.save.stamp().covers(best.save.stamp().own()));
        }
    }

    private final Map<Long, Row> rows = new LinkedHashMap<>();
    private final Set<Long> deleted = new HashSet<>();
    private final Map<Branch, List<StoredSave>> stored = new LinkedHashMap<>();
    private final Map<Branch, IOException> absent = new LinkedHashMap<>();

    /** Takes in what a branch holds, and what is on its way there, oldest first. */
    void add(Branch branch, List<StoredSave> held, List<PendingAutosave> waiting) {
        stored.put(branch, held);
        held.stream().filter(StoredSave::isTombstone).forEach(save -> deleted.add(save.id()));
        var saves = new ArrayList<>(held);
        long number = SaveKey.highest(held.stream().map(StoredSave::key));
        for (PendingAutosave save : waiting) {
            // It may have been written, and even replaced, since the queue was looked at.
            if (held.stream()
                    .noneMatch(other ->
                            other.is(SaveKey.Kind.AUTO) && other.content().continues(save.content()))) {
                StoredSave coming = branch.asStored(save, number + 1);
                number = coming.key().number();
                saves.add(coming);
            }
            if (save.isDeleted()) {
                deleted.add(save.id());
            }
        }
        Resolution afterWrites = branch.rule().classify(saves);
        // A merged folder may hold more than the limit. They are listed until a write drops them and says so.
        Resolution resolution = waiting.isEmpty() ? afterWrites.keepingDropped() : afterWrites;
        resolution.current().forEach(save -> add(new Entry(branch, save), true));
        resolution.kept().forEach(save -> add(new Entry(branch, save), false));
    }

    void addAbsent(Branch branch, IOException failure) {
        absent.put(branch, failure);
    }

    void addDeleted(long id) {
        deleted.add(id);
    }

    /** Why a branch could not be read, if one could not. */
    Optional<IOException> failure() {
        return absent.values().stream().findFirst();
    }

    /** For an answer that needs every branch. */
    void requireComplete() throws IOException {
        if (!absent.isEmpty()) {
            throw failure().orElseThrow();
        }
    }

    /** Empty if the branch could not be read. */
    Optional<List<StoredSave>> storedIn(Branch branch) {
        return absent.containsKey(branch) ? Optional.empty() : Optional.ofNullable(stored.get(branch));
    }

    /** The player is shown these, so that an autosave which follows is no fork from them. */
    void markShown() {
        stored.forEach((branch, saves) -> branch.writer().markShown(saves));
    }

    long highestNumber() {
        return rows.values().stream().mapToLong(Row::number).max().orElse(0);
    }

    /** The copy that says a save is one side of a fork, unless another says that the player has picked. */
    Optional<Entry> sideOfFork(long id) {
        List<Entry> sides = allStored()
                .filter(entry -> entry.save.id() == id
                        && entry.save.key().origin() != null
                        && !entry.save.key().has(SaveKey.Cause.REPLACED))
                .collect(toImmutableList());
        return sides.stream().allMatch(entry -> entry.save.key().isFork())
                ? sides.stream().findFirst()
                : Optional.empty();
    }

    /** An entry as the game sees it. The reason for an earlier save is that of its copy that was set aside, if any. */
    Optional<SlotEntry> describe(Slot slot, Entry entry) {
        StoredSave save = entry.save;
        return save.content()
                .listedAs(
                        slot,
                        slot.kind() != Slot.Kind.EARLIER
                                ? null
                                : allStored()
                                        .map(copy -> copy.save.key())
                                        .filter(key -> key.is(SaveKey.Kind.KEPT, save.id()))
                                        .findFirst()
                                        .orElse(save.key())
                                        .asEarlier(save.content()));
    }

    /** Stored copies of saves that were deleted while their branch was unreachable. */
    List<Entry> leftovers() {
        return allStored()
                .filter(entry -> deleted.contains(entry.save.id()) && !entry.save.isTombstone())
                .collect(toImmutableList());
    }

    /** The best copy for each slot in use, in the order in which a save page shows them. */
    Map<Slot, Entry> slots() {
        List<Row> newestFirst = Lists.reverse(oldestFirst());
        var slots = new LinkedHashMap<Slot, Entry>();
        newestFirst.stream().filter(Row::isCurrent).forEach(row -> slots.put(Slot.auto(slots.size()), row.best));
        int current = slots.size();
        newestFirst.stream()
                .filter(row -> !row.isCurrent)
                .forEach(row -> slots.put(Slot.earlier(slots.size() - current), row.best));
        return slots;
    }

    private Stream<Entry> allStored() {
        return stored.entrySet().stream()
                .flatMap(branch -> branch.getValue().stream().map(save -> new Entry(branch.getKey(), save)));
    }

    private void add(Entry entry, boolean isCurrent) {
        if (!entry.save.isTombstone()) {
            rows.merge(entry.save.id(), new Row(entry, entry.save.key().number(), isCurrent), Row::merged);
        }
    }

    /** By number, but never a save after one that descends from it: a late write can give an old save a high number. */
    private List<Row> oldestFirst() {
        var ordered = new ArrayList<Row>();
        rows.values().stream()
                .filter(row -> !deleted.contains(row.best.save.id()))
                .sorted(Comparator.comparingLong(Row::number).thenComparingLong(row -> row.best.save.id()))
                .forEach(row -> {
                    int place = 0;
                    while (place < ordered.size() && !ordered.get(place).descendsFrom(row)) {
                        place++;
                    }
                    ordered.add(place, row);
                });
        return ordered;
    }
}
