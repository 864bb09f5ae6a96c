package dev.kagari.core.sync;

import dev.kagari.api.Divergence;
import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.Move;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.ManualSlotFile;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.SlotNames;
import dev.kagari.core.slots.SlotReplica;
import dev.kagari.core.slots.SlotUpdate;
import dev.kagari.core.slots.StoredSave;
import dev.kagari.core.storage.StorageWork;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Syncs the manual slots. What is set aside goes to {@code earlier}, a folder of autosaves. */
public record ManualSlotSync(ReplicaPair pair, Key folder, Key earlier) implements SyncStep {
    @Override
    public void sync(Round round) throws IOException {
        List<Key> localKeys = pair.local().list(folder);
        SyncStep.tryEach(
                round.isThorough()
                        ? ManualSlotFile.slotsAmong(Lists.concat(localKeys, round.remoteUnder(folder)))
                        : round.written(),
                slot -> sync(slot, localKeys, round.remoteKeys()));
    }

    private void sync(Slot slot, List<Key> localKeys, List<Key> remoteKeys) throws IOException {
        SlotUpdate.Observer observer = (to, save, before) -> {
            if (!save.isTombstone() || !before.isEmpty()) {
                pair.moved(to, save.isTombstone() ? Move.What.DELETION : Move.What.SAVE, slot, save.content());
            }
        };
        StorageWork<List<SlotReplica>> read = () -> {
            // The remote first, since the game may well save while that takes its time.
            SlotReplica remote = new ManualSlotFile(pair.remote(), folder, slot, true).read(remoteKeys);
            return List.of(new ManualSlotFile(pair.local(), folder, slot, true).read(localKeys), remote);
        };
        Optional<Divergence.Unreadable> obstacle =
                new SlotUpdate(folder, save -> keepInBoth(slot, save), observer).merge(read, List.of());
        if (obstacle.isPresent()) {
            throw new IOException(String.format(
                    "Slot %s differs between the devices, and stays as it is on each. %s",
                    slot, obstacle.get().describe()));
        }
    }

    /** In both, since the device that made the save will give it up on hearing that it lost the slot. */
    private void keepInBoth(Slot slot, StoredSave save) throws IOException {
        var local = new AutosaveFolder(pair.local(), earlier);
        var remote = new AutosaveFolder(pair.remote(), earlier);
        byte[] bytes = save.source().read().orElseThrow().stored();
        var origin = new SaveKey.Origin(slot, SaveKey.Cause.FORKED);
        Optional<SaveKey> key = local.keyToKeep(Lists.concat(remote.keys(), local.keys()), save.id(), origin);
        if (key.isEmpty()) {
            remote.keep(bytes, save.id(), origin);
            local.keep(bytes, save.id(), origin);
            return;
        }
        pair.remote().write(key.get().path(), bytes);
        pair.local().write(key.get().path(), bytes);
        pair.moved(pair.remote(), Move.What.SET_ASIDE, slot, save.content());
        if (save.isReadable()) {
            pair.warnOfFork(slot);
        } else {
            pair.local()
                    .listeners()
                    .warn(
                            Warning.Kind.SET_ASIDE,
                            "One copy of " + SlotNames.label(slot)
                                    + " was damaged. It is kept among the earlier saves.");
        }
    }
}
