package dev.kagari.core.sync;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.Move;
import dev.kagari.core.pipeline.Label;
import dev.kagari.core.pipeline.Shelf;
import dev.kagari.core.player.SlotCell;
import dev.kagari.core.player.SlotMerge;
import dev.kagari.core.player.Version;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Content;
import dev.kagari.core.storage.Contention;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Brings the manual slots level. */
public final class SlotSync implements Section {
    private final Halves halves;
    private final Key folder;
    private final Key shelf;

    /** {@code shelf} takes the saves that are set aside. */
    public SlotSync(Halves halves, Key folder, Key shelf) {
        this.halves = halves;
        this.folder = folder;
        this.shelf = shelf;
    }

    @Override
    public void sync(Round round) throws IOException {
        List<Key> localKeys = halves.local().list(folder);
        Stream<Key> keys = round.isThorough()
                ? Stream.concat(localKeys.stream(), round.remoteUnder(folder).stream())
                : round.written().stream();
        Failures.each(SlotCell.slotsAmong(keys), slot -> sync(slot, localKeys, round.remoteKeys()));
    }

    private void sync(Slot slot, List<Key> localKeys, List<Key> remoteKeys) throws IOException {
        var near = new SlotCell(halves.local(), folder, slot);
        var far = new SlotCell(halves.remote(), folder, slot);
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            SlotCell.Look there = far.look(remoteKeys);
            SlotCell.Look here = near.look(localKeys);
            List<Version> versions = Stream.concat(there.versions().stream(), here.versions().stream())
                    .toList();
            if (versions.isEmpty()) {
                return;
            }
            SlotMerge merge = SlotMerge.of(versions).orElseThrow(() -> beyondJudging(slot, versions));
            for (Version loser : merge.losers()) {
                setAside(slot, loser);
            }
            if (settle(near, here, merge.winner()) && settle(far, there, merge.winner())) {
                return;
            }
        }
        throw Contention.at(folder);
    }

    /** In both halves, since the device that made it will give it up on hearing that it lost. */
    private void setAside(Slot slot, Version loser) throws IOException {
        var here = new Shelf(halves.local(), shelf);
        List<Label> there = new Shelf(halves.remote(), shelf).labels();
        List<Label> both = Stream.concat(here.labels().stream(), there.stream()).toList();
        long id = loser.stamp().own().id();
        var origin = new Label.Origin(slot, true);
        Optional<Label> fresh = here.labelToPin(both, id, origin);
        // What only one half keeps so far must be in the other before the slot is written.
        for (BackendHandle half : List.of(halves.remote(), halves.local())) {
            if (fresh.isPresent()) {
                half.write(fresh.get().key(), loser.bytes());
            } else {
                new Shelf(half, shelf).pin(loser.bytes(), id, origin);
            }
        }
        if (fresh.isEmpty()) {
            return;
        }
        halves.moved(halves.remote(), Move.What.SET_ASIDE, slot, loser.content());
        if (loser.content() instanceof Content.Sound) {
            halves.warnOfFork(slot);
        } else {
            halves.crew()
                    .warn(
                            Warning.Kind.SET_ASIDE,
                            "One copy of slot " + slot + " was damaged. It is kept among the earlier saves.");
        }
    }

    private boolean settle(SlotCell cell, SlotCell.Look look, Version winner) throws IOException {
        boolean settled = cell.settle(look, winner);
        boolean deletes = winner.content() instanceof Content.Gone;
        if (settled && !look.holds(winner) && (look.main().isPresent() || !deletes)) {
            halves.moved(cell.depot(), deletes ? Move.What.DELETION : Move.What.SAVE, cell.slot(), winner.content());
        }
        return settled;
    }

    private static IOException beyondJudging(Slot slot, List<Version> versions) {
        String why = versions.stream()
                .flatMap(version -> version.content() instanceof Content.Unreadable unreadable
                        ? Stream.of(unreadable.problem().describe())
                        : Stream.empty())
                .findFirst()
                .orElseThrow();
        return new IOException(
                "Slot %s differs between the devices, and stays as it is on each. %s".formatted(slot, why));
    }
}
