package dev.kagari.core.sync;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.sync.Move;
import dev.kagari.core.player.Journal;
import dev.kagari.core.storage.BackendHandle;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Carries the pieces of persisted history that some save needs. A piece never changes. */
public final class HistorySync implements SyncStep {
    private final ReplicaPair pair;
    private final Key folder;
    private final Journal journal;

    public HistorySync(ReplicaPair pair, Key folder, Journal journal) {
        this.pair = pair;
        this.folder = folder;
        this.journal = journal;
    }

    @Override
    public void sync(Round round) throws IOException {
        Set<Key> here = Set.copyOf(pair.local().list(folder));
        Set<Key> there = Set.copyOf(round.remoteUnder(folder));
        Journal.Needs needs = journal.needsAmong(here, pair.remote(), there);
        copy(without(needs.keys(), here), pair.remote(), pair.local());
        copy(without(needs.keys(), there), pair.local(), pair.remote());
        // Should a save that needs one be on its way, its device will send the piece again.
        if (round.isThorough() && needs.isComplete()) {
            for (Key key : without(there, needs.keys())) {
                pair.remote().delete(key);
            }
        }
    }

    private void copy(List<Key> keys, BackendHandle from, BackendHandle to) throws IOException {
        for (Key key : keys) {
            Optional<Stored> stored = from.read(key);
            if (stored.isPresent()) {
                to.write(key, stored.get().bytes());
            }
        }
        if (!keys.isEmpty()) {
            pair.moved(to, Move.What.HISTORY);
        }
    }

    private static List<Key> without(Set<Key> keys, Set<Key> others) {
        return keys.stream().filter(key -> !others.contains(key)).collect(toImmutableList());
    }
}
