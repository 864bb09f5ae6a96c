package dev.kagari.core.sync;

import com.google.common.collect.Lists;
import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import dev.kagari.core.pipeline.Label;
import dev.kagari.core.pipeline.Rotation;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.storage.Content;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules that make one shelf of the autosaves of several devices. Any device that applies them gets the same. */
record ShelfMerge(Key shelf, int keep) {
    private static final Comparator<Shelved> OLDEST_FIRST = Comparator.comparing(Shelved::label, Label.OLDEST_FIRST);
    private static final Comparator<Shelved> BY_PROGRESS = Comparator.comparing(
                    (Shelved save) -> save.content().envelopeIfSound().orElseThrow(), Envelope.BY_PROGRESS)
            .thenComparingLong(Shelved::id);
    private static final Comparator<Shelved> BEST_COPY = Comparator.comparing(
                    (Shelved copy) -> copy.content() instanceof Content.Sound)
            .thenComparing(copy -> !copy.label().isOpenFork())
            .thenComparing(OLDEST_FIRST);

    /** What both halves should hold. */
    List<Shelved> wanted(List<Shelved> here, List<Shelved> there) {
        // Again on the result, since a save that has just gone may have been the only one to know of another.
        List<Shelved> first = merged(here, there);
        return merged(first, List.of());
    }

    private List<Shelved> merged(List<Shelved> here, List<Shelved> there) {
        var all = new TreeSet<>(OLDEST_FIRST);
        all.addAll(here);
        all.addAll(there);
        all.addAll(tombstones(all));
        Set<Long> deleted = deletedIn(all);
        List<Shelved> live =
                bestCopies(all.stream().filter(save -> save.isSoundAutosave() && !deleted.contains(save.id())));
        Set<Long> heads = Stream.of(here, there)
                .flatMap(half -> half.stream().filter(Shelved::isSoundAutosave).max(OLDEST_FIRST).stream())
                .map(Shelved::id)
                .collect(Collectors.toSet());
        List<Shelved> latest = latest(live, heads);
        if (latest.size() > 1) {
            latest.stream()
                    .filter(save ->
                            all.stream().noneMatch(other -> other.label().is(Label.Kind.KEPT, save.id())))
                    .map(save -> save.as(Label.of(
                            shelf,
                            save.label().number(),
                            Label.Kind.KEPT,
                            save.id(),
                            new Label.Origin(Slot.auto(0), true))))
                    .toList()
                    .forEach(all::add);
        }
        // Each device numbers its own, so the numbers say nothing of which is ahead.
        latest.stream()
                .max(BY_PROGRESS)
                .filter(winner -> live.stream()
                        .anyMatch(other -> other.id() != winner.id()
                                && other.label().number() >= winner.label().number()))
                .ifPresent(winner -> all.add(winner.as(
                        Label.of(shelf, all.last().label().number() + 1, Label.Kind.AUTO, winner.id(), null))));
        return needed(all);
    }

    /** Those of some entries that none of the others has replaced, oldest first. */
    List<Shelved> needed(Collection<Shelved> entries) {
        Set<Long> deleted = deletedIn(entries);
        List<Shelved> markers = bestCopies(entries.stream().filter(ShelfMerge::isMarker));
        var saves = new ArrayList<>(
                bestCopies(entries.stream().filter(save -> !isMarker(save) && !deleted.contains(save.id()))));
        saves.removeAll(new HashSet<>(Rotation.of(saves, keep).expired()));
        List<Shelved> autosaves =
                saves.stream().filter(Shelved::isSoundAutosave).toList();
        saves.removeIf(save -> isSideOfAutosave(save) && autosaves.stream().anyMatch(later -> later.goesOnFrom(save)));
        saves.addAll(markers.subList(Math.max(0, markers.size() - Label.MOST_MARKERS), markers.size()));
        return saves;
    }

    /** The ends of the lines of play that no later writer knew of. More than one make a fork. */
    private static List<Shelved> latest(List<Shelved> live, Set<Long> heads) {
        List<Shelved> newestFirst = Lists.reverse(live);
        return live.stream()
                .filter(save -> !save.stamp().isImplied() || heads.contains(save.id()))
                .filter(save -> newestFirst.stream()
                        .noneMatch(other -> other.goesOnFrom(save)
                                || (other.id() != save.id()
                                        && other.stamp().covers(save.stamp().own()))))
                .toList();
    }

    /** A listing cannot show that a key was overwritten, so a deletion gets keys of its own. */
    private List<Shelved> tombstones(Collection<Shelved> entries) {
        Set<Long> deleted = deletedIn(entries);
        long number = Label.highest(entries.stream()
                        .filter(ShelfMerge::isMarker)
                        .map(Shelved::label)
                        .toList())
                + 1;
        var added = new ArrayList<Shelved>();
        for (Shelved entry : entries) {
            if (entry.label().kind() == Label.Kind.AUTO && entry.id() != Shelved.PLACEHOLDER) {
                if (entry.content() instanceof Content.Gone && deleted.add(entry.id())) {
                    added.add(Shelved.tombstone(Label.of(shelf, number, Label.Kind.GONE, entry.id(), null)));
                }
                if (deleted.contains(entry.id())) {
                    added.add(Shelved.tombstone(
                            Label.of(shelf, entry.label().number(), Label.Kind.AUTO, Shelved.PLACEHOLDER, null)));
                }
            }
        }
        return added;
    }

    private static List<Shelved> bestCopies(Stream<Shelved> entries) {
        return entries
                .collect(Collectors.toMap(
                        entry -> entry.id() == Shelved.PLACEHOLDER
                                ? entry.label()
                                : List.of(entry.label().kind(), entry.id()),
                        entry -> entry,
                        BinaryOperator.maxBy(BEST_COPY)))
                .values()
                .stream()
                .sorted(OLDEST_FIRST)
                .toList();
    }

    private static Set<Long> deletedIn(Collection<Shelved> entries) {
        return entries.stream()
                .filter(ShelfMerge::isMarker)
                .map(Shelved::id)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static boolean isMarker(Shelved entry) {
        return entry.label().kind() == Label.Kind.GONE;
    }

    private static boolean isSideOfAutosave(Shelved entry) {
        Label.Origin origin = entry.label().origin();
        return origin != null && origin.slot().kind() == Slot.Kind.AUTO;
    }
}
