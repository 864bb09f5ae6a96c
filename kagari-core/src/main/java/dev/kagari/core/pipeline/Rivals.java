package dev.kagari.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.storage.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The saves that lost a slot to another and wait for the player's pick. */
public final class Rivals {
    /** One of them, with the slot that it was meant for and the one in which it is listed. */
    public record Rival(Slot origin, SlotEntry.Saved listed, long id, Content.Sound content) {}

    /** The newest autosave, and all that are set aside in a fork. */
    public record Look(Content newest, List<Rival> rivals) {}

    private final Autosaves autosaves;

    public Rivals(Autosaves autosaves) {
        this.autosaves = autosaves;
    }

    public Look look() {
        Overview overview = autosaves.look();
        Map<Slot, Copy> slots = overview.slots();
        var rivals = new ArrayList<Rival>();
        slots.forEach((slot, copy) -> overview.openSide(copy.id()).ifPresent(side -> {
            if (copy.content() instanceof Content.Sound sound) {
                var listed = new SlotEntry.Saved(slot, sound.envelope().info());
                rivals.add(new Rival(requireNonNull(side.origin()).slot(), listed, copy.id(), sound));
            }
        }));
        Copy newest = slots.get(Slot.auto(0));
        return new Look(newest == null ? new Content.Gone() : newest.content(), rivals);
    }

    /** With its codecs undone, or empty if it is gone. */
    public Optional<byte[]> read(Rival rival) throws IOException, UnreadableException {
        return read(rival.id());
    }

    /**
     * Ends a fork, and keeps both its saves.
     *
     * @param rivalWins for a fork of autosaves, whether the rival is to be the newest
     */
    public boolean settle(Rival rival, boolean rivalWins) throws IOException, UnreadableException {
        // Or a save that is still on its way would land on top of the pick.
        autosaves.flush();
        Overview overview = autosaves.look();
        Optional<Copy> side = overview.openSide(rival.id());
        if (side.isEmpty()) {
            return false;
        }
        Shelf shelf = side.get().branch().shelf();
        Copy newest = overview.slots().get(Slot.auto(0));
        boolean isOfAutosaves = rival.origin().kind() == Slot.Kind.AUTO && newest != null;
        var sides = new LinkedHashMap<Long, byte[]>();
        for (long id : isOfAutosaves ? List.of(requireNonNull(newest).id(), rival.id()) : List.of(rival.id())) {
            Optional<byte[]> plain = read(id);
            if (plain.isEmpty()) {
                return false;
            }
            sides.put(id, shelf.depot().codecs().seal(plain.get()));
        }
        if (isOfAutosaves) {
            long chosen = rivalWins ? rival.id() : requireNonNull(newest).id();
            shelf.renew(requireNonNull(sides.get(chosen)), chosen, overview.highest() + 1);
        }
        for (var kept : sides.entrySet()) {
            shelf.pin(kept.getValue(), kept.getKey(), new Label.Origin(rival.origin(), false));
        }
        return true;
    }

    public void delete(Rival rival) throws IOException {
        autosaves.delete(rival.id());
    }

    private Optional<byte[]> read(long id) throws IOException, UnreadableException {
        return autosaves.read(
                "The save",
                overview -> overview.slots().values().stream()
                        .filter(copy -> copy.id() == id)
                        .findFirst()
                        .orElse(null));
    }
}
