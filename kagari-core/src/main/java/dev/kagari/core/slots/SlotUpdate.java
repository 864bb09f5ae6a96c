package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Divergence;
import dev.kagari.api.storage.Key;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.storage.StorageWork;
import dev.kagari.core.util.Closer;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one procedure that changes a slot: it applies {@link SlotRule} to one or more stores, in an order that is safe to
 * cut off anywhere. First what is kept goes to every store, then what is current, and only then does a store give up
 * what it holds a replacement for.
 *
 * @param place names the slot in an error
 * @param setAside stores a save that is about to lose a manual slot among the earlier saves, of every store
 */
public record SlotUpdate(SlotRule rule, Key place, StorageWork.On<StoredSave> setAside, Observer observer) {
    /** Hears of each write, with what the store held before it. */
    @FunctionalInterface
    public interface Observer {
        void written(BackendHandle to, StoredSave save, List<StoredSave> before);
    }

    /** For a manual slot. */
    public SlotUpdate(Key place, StorageWork.On<StoredSave> setAside, Observer observer) {
        this(SlotRule.MANUAL, place, setAside, observer);
    }

    /** For a folder of autosaves, which holds what it keeps itself. */
    public SlotUpdate(SlotRule rule, Key place, Observer observer) {
        this(rule, place, save -> {}, observer);
    }

    /**
     * Brings the stores to one state, again and again while other writers get in between.
     *
     * @param read gives the stores as they are now, with the one that the devices share last
     * @param incoming saves from a store that is not to be changed
     * @return the reason, if the slot cannot be resolved and has been left as it is
     */
    public Optional<Divergence.Unreadable> merge(StorageWork<List<SlotReplica>> read, List<StoredSave> incoming)
            throws IOException {
        return run(read, incoming, null);
    }

    /** Gives a manual slot to what the player is saving, or to a tombstone. */
    void put(StorageWork<List<SlotReplica>> read, StoredSave chosen) throws IOException {
        run(read, List.of(), chosen);
    }

    private Optional<Divergence.Unreadable> run(
            StorageWork<List<SlotReplica>> read, List<StoredSave> incoming, @Nullable StoredSave chosen)
            throws IOException {
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            List<SlotReplica> replicas = read.run();
            List<List<StoredSave>> stores = Lists.concat(
                    List.of(incoming), replicas.stream().map(SlotReplica::saves).collect(toImmutableList()));
            Optional<Divergence.Unreadable> obstacle = chosen != null
                    ? Optional.empty()
                    : SlotClaims.obstacleAmong(
                            stores.stream().flatMap(List::stream).collect(toImmutableList()));
            if (obstacle.isPresent() || apply(rule.resolve(stores, chosen), replicas)) {
                return obstacle;
            }
        }
        throw Contention.at(place);
    }

    private boolean apply(Resolution resolution, List<SlotReplica> replicas) throws IOException {
        List<StoredSave> wanted = resolution.current();
        if (resolution.isOfManualSlot()) {
            for (StoredSave save : resolution.kept()) {
                setAside.run(save);
            }
        } else {
            // The sides of a fork first, so that no crash leaves one of them an ordinary autosave.
            wanted = resolution.needed().stream()
                    .sorted(Comparator.comparing(save -> !save.is(SaveKey.Kind.KEPT)))
                    .collect(toImmutableList());
        }
        // Removing comes last, since one store may be the source for another, and is done even if a later store fails.
        try (var removals = new Closer()) {
            for (SlotReplica replica : replicas) {
                var held = new ArrayList<>(replica.saves());
                for (StoredSave save : wanted) {
                    if (!store(save, replica, held)) {
                        return false;
                    }
                }
                boolean hasTheSlot = resolution.isOfManualSlot() && held.containsAll(wanted);
                removals.add(() -> replica.removeObsolete(hasTheSlot ? resolution : rule.classify(held)));
            }
        }
        return true;
    }

    private boolean store(StoredSave save, SlotReplica replica, List<StoredSave> held) throws IOException {
        if (!replica.holds(save)) {
            Optional<byte[]> bytes = save.source().read().map(SaveImage::stored);
            if (bytes.isEmpty() && !save.isTombstone()) {
                // The game has replaced it meanwhile, which calls for another update.
                return true;
            } else if (!replica.write(
                    save, bytes.isPresent() ? bytes.get() : replica.backend().tombstone())) {
                return false;
            }
            observer.written(replica.backend(), save, held);
        }
        held.add(save);
        return true;
    }
}
