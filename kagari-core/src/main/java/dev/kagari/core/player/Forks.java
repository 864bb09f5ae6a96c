package dev.kagari.core.player;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.sync.Fork;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.pipeline.Autosaves;
import dev.kagari.core.pipeline.Rivals;
import dev.kagari.core.storage.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the saves that met in one slot, and carries out the player's pick. */
final class Forks {
    private record Found(Fork fork, Rivals.Rival rival) {}

    private final ManualSlots manual;
    private final Rivals rivals;

    Forks(ManualSlots manual, Autosaves autosaves) {
        this.manual = manual;
        rivals = new Rivals(autosaves);
    }

    List<Fork> list() throws IOException {
        return find().stream().map(Found::fork).toList();
    }

    boolean pick(Fork fork, SlotEntry.Saved choice) throws IOException {
        boolean swaps = !choice.equals(fork.inSlot());
        if (swaps && !choice.equals(fork.setAside())) {
            throw new IllegalArgumentException(
                    "Slot " + choice.slot() + " is neither side of the fork. Pick one of them.");
        }
        // By what the player was shown, since the numbers of earlier saves shift.
        Optional<Rivals.Rival> rival = find().stream()
                .filter(found -> found.fork.inSlot().equals(fork.inSlot())
                        && found.fork.setAside().info().equals(fork.setAside().info()))
                .map(Found::rival)
                .findFirst();
        try {
            return rival.isPresent() && settle(rival.get(), swaps);
        } catch (UnreadableException e) {
            throw new IOException(e.problem().describe(), e);
        }
    }

    private boolean settle(Rivals.Rival rival, boolean swaps) throws IOException, UnreadableException {
        Slot slot = rival.origin();
        if (slot.kind() == Slot.Kind.AUTO || !swaps) {
            return rivals.settle(rival, swaps);
        }
        Optional<byte[]> chosen = rivals.read(rival);
        if (chosen.isEmpty()) {
            return false;
        }
        manual.swap(slot, chosen.get(), rival.content().envelope().lineage());
        rivals.delete(rival);
        return true;
    }

    private List<Found> find() throws IOException {
        // Listing settles any race that the store has not noticed yet, which may add a rival.
        Map<Slot, Content> holders = new HashMap<>(manual.look(false));
        Rivals.Look rivalry = rivals.look();
        holders.put(Slot.auto(0), rivalry.newest());
        var found = new ArrayList<Found>();
        for (Rivals.Rival rival : rivalry.rivals()) {
            if (holders.get(rival.origin()) instanceof Content.Sound holder && !holder.continues(rival.content())) {
                var inSlot =
                        new SlotEntry.Saved(rival.origin(), holder.envelope().info());
                found.add(new Found(new Fork(inSlot, rival.listed()), rival));
            }
        }
        return found;
    }
}
