package dev.kagari.core.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.kagari.api.Slot;
import dev.kagari.core.storage.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The autosaves of all branches as one row of slots. Not thread-safe. */
final class Overview {
    /** All the visible copies of one save. */
    private static final class Twins {
        Copy best;
        long number;
        boolean isRecent;

        Twins(Copy copy) {
            best = copy;
        }
    }

    private final Map<Long, Twins> byId = new LinkedHashMap<>();
    private final Set<Long> deleted = new HashSet<>();
    private final List<Copy> stored = new ArrayList<>();
    private final Map<Branch, IOException> absent = new LinkedHashMap<>();

    /** Takes in what a branch holds, and what is on its way there, oldest first. */
    void add(Branch branch, Shelf.Contents contents, List<Autosave> waiting, Numbers numbers) {
        var copies = new ArrayList<Copy>();
        contents.entries().forEach(entry -> copies.add(Copy.stored(branch, entry)));
        stored.addAll(copies);
        deleted.addAll(contents.deleted());
        long number = contents.highest();
        for (Autosave save : waiting) {
            // It may have been written, and even replaced, since the queue was looked at.
            if (contents.entries().stream()
                    .noneMatch(entry -> !entry.pinned() && entry.content().continues(save.content()))) {
                number = Math.max(number + 1, numbers.of(save.sequence()));
                copies.add(Copy.waiting(branch, save, number));
            }
            if (save.isDeleted()) {
                deleted.add(save.id());
            }
        }
        Rotation<Copy> rotation = Rotation.of(copies, branch.keep());
        rotation.newest().forEach(copy -> add(copy, true));
        rotation.earlier().forEach(copy -> add(copy, false));
    }

    void addAbsent(Branch branch, IOException failure) {
        absent.put(branch, failure);
    }

    void addDeleted(long id) {
        deleted.add(id);
    }

    Map<Branch, IOException> absent() {
        return absent;
    }

    boolean lacks(Branch branch, long id) {
        return !absent.containsKey(branch)
                && stored.stream().noneMatch(copy -> copy.branch().equals(branch) && copy.id() == id);
    }

    long highest() {
        return byId.values().stream().mapToLong(save -> save.number).max().orElse(0);
    }

    /** The copy that says a save is one side of a fork, unless another says that the player has picked. */
    Optional<Copy> openSide(long id) {
        List<Copy> sides = stored.stream()
                .filter(copy -> copy.id() == id && copy.origin() != null)
                .toList();
        return sides.stream().allMatch(copy -> requireNonNull(copy.origin()).isOpen())
                ? sides.stream().findFirst()
                : Optional.empty();
    }

    /** Stored copies of saves that were deleted while their branch was away. */
    List<Copy> leftovers() {
        return stored.stream()
                .filter(copy -> deleted.contains(copy.id()) && !(copy.content() instanceof Content.Gone))
                .toList();
    }

    /** The best copy for each slot in use, in the order in which a save page shows them. */
    Map<Slot, Copy> slots() {
        List<Twins> newestFirst = Lists.reverse(oldestFirst());
        var slots = new LinkedHashMap<Slot, Copy>();
        newestFirst.stream()
                .filter(save -> save.isRecent)
                .forEach(save -> slots.put(Slot.auto(slots.size()), save.best));
        int recent = slots.size();
        newestFirst.stream()
                .filter(save -> !save.isRecent)
                .forEach(save -> slots.put(Slot.earlier(slots.size() - recent), save.best));
        return slots;
    }

    private void add(Copy copy, boolean isRecent) {
        if (copy.content() instanceof Content.Gone) {
            return;
        }
        Twins twins = byId.computeIfAbsent(copy.id(), id -> new Twins(copy));
        if (Copy.BY_WORTH.compare(copy, twins.best) > 0) {
            twins.best = copy;
        }
        twins.number = Math.max(twins.number, copy.number());
        twins.isRecent |= isRecent;
    }

    /** By number, but never a save after one that descends from it: a late write can give an old save a high number. */
    private List<Twins> oldestFirst() {
        var ordered = new ArrayList<Twins>();
        byId.values().stream()
                .filter(save -> !deleted.contains(save.best.id()))
                .sorted(Comparator.<Twins>comparingLong(save -> save.number).thenComparingLong(save -> save.best.id()))
                .forEach(save -> {
                    int place = 0;
                    while (place < ordered.size() && !descends(ordered.get(place).best, save.best)) {
                        place++;
                    }
                    ordered.add(place, save);
                });
        return ordered;
    }

    private static boolean descends(Copy newer, Copy older) {
        return !newer.pinned() && !older.pinned() && newer.content().continues(older.content());
    }
}
