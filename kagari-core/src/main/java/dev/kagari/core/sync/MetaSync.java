package dev.kagari.core.sync;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.sync.Move;
import dev.kagari.core.format.MetaFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.player.MetaParts;
import dev.kagari.core.player.MetaStore;
import dev.kagari.core.save.MergeableMeta;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Log;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Syncs meta: each store takes in what the other has. */
public final class MetaSync implements SyncStep {
    private final ReplicaPair pair;
    private final Key folder;
    private final MetaStore meta;
    // What each remote file is known to hold.
    private final Map<Key, MergeableMeta> known = new HashMap<>();

    public MetaSync(ReplicaPair pair, Key folder, MetaStore meta) {
        this.pair = pair;
        this.folder = folder;
        this.meta = meta;
    }

    @Override
    public void sync(Round round) throws IOException {
        List<Key> keys = round.remoteUnder(folder);
        for (int attempt = 0; !receive(keys, round.isThorough()) && attempt < 2; attempt++) {
            keys = pair.remote().list(folder);
        }
        var there = new MergeableMeta();
        known.values().forEach(there::merge);
        MergeableMeta here = meta.snapshot();
        if (!there.includes(here)) {
            BackendHandle remote = pair.remote();
            byte[] sealed = remote.codecs().seal(MetaFormat.encode(here));
            known.put(MetaParts.replace(remote, folder, sealed, known.keySet()), here);
            pair.moved(remote, Move.What.META);
        }
    }

    /** False if a file was replaced between the listing and the read. */
    private boolean receive(List<Key> keys, boolean isThorough) throws IOException {
        known.keySet().removeIf(key -> !keys.contains(key) || (isThorough && !MetaParts.isPart(key)));
        boolean foundAll = true;
        boolean anyNews = false;
        for (Key key : keys) {
            if (!known.containsKey(key)) {
                Optional<Stored> stored = pair.remote().read(key);
                foundAll &= stored.isPresent();
                Optional<MergeableMeta> theirs = stored.flatMap(this::decode);
                if (theirs.isPresent()) {
                    anyNews |= meta.takeIn(theirs.get());
                    known.put(key, theirs.get());
                }
            }
        }
        if (anyNews) {
            pair.moved(pair.local(), Move.What.META);
        }
        return foundAll;
    }

    private Optional<MergeableMeta> decode(Stored stored) {
        try {
            return Optional.of(MetaFormat.decode(pair.remote().codecs().open(stored.bytes())));
        } catch (UnreadableException e) {
            Log.debug("Remote meta that cannot be read is left for a device that can", e);
            return Optional.empty();
        }
    }
}
