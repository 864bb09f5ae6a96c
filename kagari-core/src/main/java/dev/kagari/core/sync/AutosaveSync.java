package dev.kagari.core.sync;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.Move;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.SlotReplica;
import dev.kagari.core.slots.SlotRule;
import dev.kagari.core.slots.SlotUpdate;
import dev.kagari.core.slots.StoredSave;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Syncs one branch's autosaves and earlier saves. A key's content does not change, so only a thorough round reads one again. */
public final class AutosaveSync implements SyncStep {
    private final ReplicaPair pair;
    private final AutosaveFolder local;
    private final AutosaveFolder remote;
    private final SlotRule rule;

    /** What has been read from the local store, which spares a download of the same key. */
    private final Map<SaveKey, StoredSave> known = new HashMap<>();

    public AutosaveSync(ReplicaPair pair, Key folder, SlotRule rule) {
        this.pair = pair;
        local = new AutosaveFolder(pair.local(), folder);
        remote = new AutosaveFolder(pair.remote(), folder);
        this.rule = rule.orKeepAll();
    }

    @Override
    public void sync(Round round) throws IOException {
        var forked = new LinkedHashSet<Slot>();
        SlotUpdate.Observer observer = (to, save, before) -> {
            report(to, save, before);
            if (to.equals(pair.local()) && save.key().isFork()) {
                forked.add(requireNonNull(save.key().origin()).slot());
            }
        };
        try {
            new SlotUpdate(rule, local.prefix(), observer).merge(() -> read(round), List.of());
        } finally {
            forked.forEach(pair::warnOfFork);
        }
    }

    /** The local store first, so that a remote which is full still delivers. */
    private List<SlotReplica> read(Round round) throws IOException {
        List<SaveKey> localKeys = local.keys();
        List<SaveKey> remoteKeys = SaveKey.among(round.remoteUnder(remote.prefix()));
        known.keySet().retainAll(round.isThorough() ? Set.of() : new HashSet<>(Lists.concat(localKeys, remoteKeys)));
        var here = new ArrayList<StoredSave>();
        for (SaveKey key : localKeys) {
            if (!known.containsKey(key)) {
                local.fetch(key).ifPresent(save -> known.put(key, local.withoutBytes(save)));
            }
            Optional.ofNullable(known.get(key)).ifPresent(here::add);
        }
        // Of the remote's copies only the one that a new device would load is checked, since each costs a download.
        Optional<StoredSave> checked = Lists.reverse(here).stream()
                .filter(save -> round.isThorough() && save.is(SaveKey.Kind.AUTO) && save.isReadable())
                .findFirst();
        var there = new ArrayList<StoredSave>();
        for (SaveKey key : remoteKeys) {
            StoredSave own = known.get(key);
            if (own == null || own.content().isDamaged() || checked.equals(Optional.of(own))) {

                remote.fetch(key).ifPresent(there::add);
            } else {
                there.add(remote.withoutBytes(own));
            }
        }
        // A damaged copy may be about to be replaced.
        known.values().removeIf(save -> save.content().isDamaged());
        return List.of(local.holding(here), remote.holding(there));
    }

    private void report(BackendHandle to, StoredSave save, List<StoredSave> before) {
        SaveKey.Origin origin = save.key().origin();
        Slot manual = origin == null || origin.slot().kind() == Slot.Kind.AUTO ? null : origin.slot();
        if (save.is(SaveKey.Kind.GONE)) {
            pair.moved(to, Move.What.DELETION);
        } else if (save.id() != SaveKey.PLACEHOLDER
                && before.stream()
                        .noneMatch(other ->
                                other.id() == save.id() && !other.content().isDamaged())) {
            pair.moved(to, manual == null ? Move.What.AUTOSAVE : Move.What.SET_ASIDE, manual, save.content());
        }
    }
}
