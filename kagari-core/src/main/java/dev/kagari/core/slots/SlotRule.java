package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Slot;
import dev.kagari.api.backport.Streams;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.slots.SaveKey.Kind;
import dev.kagari.core.util.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The one rule that says which of a slot's saves are current, which are kept and which are obsolete. It is pure: every
 * device comes to the same answer, and no clock has a say. See docs/sync.md.
 *
 * @param keep how many saves are current: one in a manual slot, and the length of the rotation among autosaves
 */
public record SlotRule(int keep) {
    public static final SlotRule MANUAL = new SlotRule(1);
    /** For changing a folder whose rotation is not known, and so must lose no autosave to it. */
    public static final SlotRule KEEP_ALL = new SlotRule(Integer.MAX_VALUE);

    static final int MOST_DELETIONS = 256;
    static final int MOST_EARLIER = 10;

    /**
     * Resolves what several writers have put in one slot. The result may name keys that no store has yet.
     *
     * @param stores what each store holds, with the one that the devices share last
     * @param chosen what the player is saving now, or null. It has the slot whatever else is there, and its stamp
     *     lists the save that the player was shown
     */
    public Resolution resolve(List<List<StoredSave>> stores, @Nullable StoredSave chosen) {
        Resolution uncontested = chosen == null ? null : uncontested(stores, chosen);
        return uncontested != null ? uncontested : weigh(stores, chosen);
    }

    /** The usual save, which replaces only what the player was shown. Weighing gives the same, at several times the cost. */
    private static @Nullable Resolution uncontested(List<List<StoredSave>> stores, StoredSave chosen) {
        var replaced = new ArrayList<StoredSave>();
        var stamps = new ArrayList<Stamp>();
        long highest = 0;
        for (List<StoredSave> store : stores) {
            for (StoredSave save : store) {
                if (!chosen.stamp().known().contains(save.stamp().own())) {
                    return null;
                }
                replaced.add(save);
                stamps.add(save.stamp());
                highest = Math.max(highest, save.key().number());
            }
        }
        StoredSave winner = chosen.withStamp(chosen.stamp().knowing(stamps))
                .withKey(chosen.key().renumbered(highest + 1));
        return new Resolution(List.of(winner), List.of(), List.of(), replaced, List.of());
    }

    Resolution weigh(List<List<StoredSave>> stores, @Nullable StoredSave chosen) {
        Resolution first = classify(withDecisions(stores, chosen));
        if (first.isOfManualSlot()) {
            return first;
        }
        // Again, since an autosave that has just gone may have been the only one to know of another.
        Resolution second = classify(withDecisions(List.of(first.needed()), null));
        return new Resolution(
                second.current(),
                second.kept(),
                second.deletions(),
                Lists.concat(first.obsolete(), second.obsolete()),
                Lists.concat(first.dropped(), second.dropped()));
    }

    /** Whether one store's autosaves hold a fork that its keys do not show yet. */
    boolean isContested(List<StoredSave> saves) {
        return withDecisions(List.of(saves), null).stream().skip(saves.size()).anyMatch(StoredSave::isReadable);
    }

    /** For a folder that takes no autosaves in this launch, but may in another or on another device. */
    public SlotRule orKeepAll() {
        return keep == 0 ? KEEP_ALL : this;
    }

    /** Sorts saves in the order that their numbers give them. It names no new key, and so needs no write. */
    public Resolution classify(Collection<StoredSave> all) {
        var saves = new ArrayList<>(Lists.reverse(StoredSave.bestCopies(all)));
        List<StoredSave> deletions = only(Kind.GONE, saves);
        Set<Long> deleted = idsOf(deletions);
        // A deleted autosave ranks as its placeholder would, so that stores agree whichever of the two they hold.
        saves.sort(Comparator.comparingLong((StoredSave save) -> -save.key().number())
                .thenComparing(save -> deleted.contains(save.id())));
        List<StoredSave> live =
                saves.stream().filter(save -> !deleted.contains(save.id())).collect(toImmutableList());
        var current = new ArrayList<StoredSave>();
        var kept = new ArrayList<StoredSave>();
        int taken = 0;
        for (StoredSave save : saves) {
            boolean isDeleted = deleted.contains(save.id());
            boolean isInterim = save.content().isInterim();
            if (!save.is(Kind.GONE)
                    && !save.is(Kind.KEPT)
                    && taken < keep
                    && !givesWay(save, live)
                    && !(isDeleted && hasPlaceholder(save, saves))
                    && !(isInterim && isContinued(save, live))) {
                // Reading on must not push the autosaves of choices out of a rotation.
                taken += isInterim && current.isEmpty() && keep > 1 ? 0 : 1;
                current.add(save);
            } else if (!isDeleted && !isContinued(save, live)) {
                kept.add(save);
            }
        }
        List<Resolution.Dropped> dropped = EarlierSaveLimit.surplus(current, kept);
        dropped.forEach(drop -> kept.remove(drop.save()));
        deletions = deletions.subList(0, Math.min(deletions.size(), MOST_DELETIONS));
        var needed = new HashSet<SaveKey>();
        List.of(current, kept, deletions).forEach(some -> some.forEach(save -> needed.add(save.key())));
        return new Resolution(
                current,
                kept,
                deletions,
                all.stream().filter(save -> !needed.contains(save.key())).collect(toImmutableList()),
                dropped);
    }

    /** Adds what decides between the writers: the records of deletions, the sides of a fork, and the winner on top. */
    private static List<StoredSave> withDecisions(List<List<StoredSave>> stores, @Nullable StoredSave chosen) {
        var saves = new ArrayList<StoredSave>();
        stores.forEach(saves::addAll);
        saves.addAll(recordsOfDeletions(saves));
        Set<Long> deleted = idsOf(only(Kind.GONE, saves));
        var claims = new ArrayList<>(only(Kind.MANUAL, saves));
        StoredSave.bestCopies(only(Kind.AUTO, saves)).stream()
                .filter(save -> save.isReadable() && !deleted.contains(save.id()))
                .forEach(claims::add);
        var contest = new SlotClaims(claims, stores, chosen);
        contest.winner().ifPresent(winner -> {
            for (StoredSave side : contest.sidesOfFork(winner)) {
                if (saves.stream().noneMatch(other -> other.key().is(Kind.KEPT, side.id()))) {
                    saves.add(side.withKey(side.key().asSideOfFork()));
                }
            }
            // Each device numbers its own saves, so the numbers say nothing of which is ahead until this is done.
            if (winner.is(Kind.MANUAL)
                    || claims.stream()
                            .anyMatch(other -> other.id() != winner.id()
                                    && other.key().number() >= winner.key().number())) {
                saves.add(winner.withKey(
                        winner.key().renumbered(SaveKey.highest(saves.stream().map(StoredSave::key)) + 1)));
            }
        });
        return saves;
    }

    /** A listing cannot show that a key was overwritten, so a deleted autosave gets keys of its own. */
    private static List<StoredSave> recordsOfDeletions(List<StoredSave> saves) {
        List<StoredSave> deletions = only(Kind.GONE, saves);
        Set<Long> deleted = idsOf(deletions);
        long number = SaveKey.highest(deletions.stream().map(StoredSave::key)) + 1;
        var added = new ArrayList<StoredSave>();
        for (StoredSave save : only(Kind.AUTO, saves)) {
            SaveKey key = save.key();
            if (save.isTombstone() && key.id() != SaveKey.PLACEHOLDER && deleted.add(key.id())) {
                added.add(StoredSave.tombstone(key.sibling(Kind.GONE, number, key.id(), null)));
            }
        }
        for (StoredSave save : only(Kind.AUTO, saves)) {
            SaveKey key = save.key();
            if (deleted.contains(key.id())) {
                added.add(StoredSave.tombstone(key.sibling(Kind.AUTO, key.number(), SaveKey.PLACEHOLDER, null)));
            }
        }
        return added;
    }

    /** An incomplete autosave gives way to one that is whole, and so does the damaged base that it lacks. */
    private static boolean givesWay(StoredSave save, List<StoredSave> saves) {
        return save.content().isDamaged()
                && saves.stream().anyMatch(other -> other.is(Kind.AUTO) && other.isReadable())
                && (save.content().isIncomplete()
                        || saves.stream()
                                .anyMatch(other -> other.content().isIncomplete()
                                        && other.key().keeps(save.id())));
    }

    /** Whether a save that is not current holds nothing that another does not. */
    private static boolean isContinued(StoredSave save, List<StoredSave> newestFirst) {
        if (save.is(Kind.MANUAL) || (save.isTombstone() && !save.is(Kind.KEPT))) {
            // What a manual slot must keep has been given a key of its own.
            return true;
        }
        SaveKey.Origin origin = save.key().origin();
        boolean wasAutosave = save.is(Kind.AUTO)
                || (origin != null
                        && origin.slot().kind() == Slot.Kind.AUTO
                        && origin.cause() != SaveKey.Cause.RESTORED);
        return wasAutosave
                && Streams.takeWhile(
                                newestFirst,
                                other -> save.is(Kind.KEPT) || !other.key().equals(save.key()))
                        .stream()
                        .anyMatch(other -> other.is(Kind.AUTO)
                                && other.id() != save.id()
                                && standsInFor(other.content(), save.content()));
    }

    /** Of changes that lack the same base, only the latest are worth keeping. */
    private static boolean standsInFor(Content later, Content earlier) {
        boolean lackTheSame = later instanceof Content.Unreadable one
                && earlier instanceof Content.Unreadable other
                && one.problem().equals(other.problem());
        return (lackTheSame ? later.ifComplete() : later).continues(earlier.ifComplete());
    }

    private static boolean hasPlaceholder(StoredSave save, List<StoredSave> saves) {
        return saves.stream()
                .anyMatch(other -> other.key().is(Kind.AUTO, SaveKey.PLACEHOLDER)
                        && other.key().number() == save.key().number());
    }

    private static List<StoredSave> only(Kind kind, List<StoredSave> saves) {
        return saves.stream().filter(save -> save.is(kind)).collect(toImmutableList());
    }

    private static Set<Long> idsOf(List<StoredSave> saves) {
        return saves.stream().map(StoredSave::id).collect(Collectors.toCollection(HashSet::new));
    }
}
