package dev.kagari.core.sync;

import com.google.common.collect.Sets;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.sync.Move;
import dev.kagari.core.player.Journal;
import dev.kagari.core.storage.BackendHandle;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** Carries the pieces of persisted history that some save needs. A piece never changes. */
public final class HistorySync implements Section {
    private final Halves halves;
    private final Key folder;
    private final Journal journal;

    public HistorySync(Halves halves, Key folder, Journal journal) {
        this.halves = halves;
        this.folder = folder;
        this.journal = journal;
    }

    @Override
    public void sync(Round round) throws IOException {
        Set<Key> here = Set.copyOf(halves.local().list(folder));
        Set<Key> there = Set.copyOf(round.remoteUnder(folder));
        Journal.Needs needs = journal.needsAmong(Sets.union(here, there));
        copy(Sets.difference(needs.keys(), here), halves.remote(), halves.local());
        copy(Sets.difference(needs.keys(), there), halves.local(), halves.remote());
        // Should a save that needs one be on its way, its device will send the piece again.
        if (round.isThorough() && needs.isComplete()) {
            for (Key key : Sets.difference(there, needs.keys())) {
                halves.remote().delete(key);
            }
        }
    }

    private void copy(Set<Key> keys, BackendHandle from, BackendHandle to) throws IOException {
        for (Key key : keys) {
            Optional<Stored> stored = from.read(key);
            if (stored.isPresent()) {
                to.write(key, stored.get().bytes());
            }
        }
        if (!keys.isEmpty()) {
            halves.moved(to, Move.What.HISTORY);
        }
    }
}
