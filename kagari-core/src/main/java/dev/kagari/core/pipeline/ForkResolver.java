package dev.kagari.core.pipeline;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.sync.Fork;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Content;
import dev.kagari.core.slots.ManualSlots;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.SlotNames;
import dev.kagari.core.storage.BackgroundWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the saves that met in one slot, and carries out the player's pick. */
public record ForkResolver(ManualSlots manual, Autosaves autosaves) {
    private record Found(Fork fork, long id) {}

    public List<Fork> list() throws IOException {
        return find().stream().map(Found::fork).collect(toImmutableList());
    }

    /** Ends a fork, and keeps both its saves. False if it is no longer as it was listed. */
    public boolean pick(Fork fork, SlotEntry.Saved choice) throws IOException {
        boolean swaps = !choice.equals(fork.inSlot());
        if (swaps && !choice.equals(fork.setAside())) {
            throw new IllegalArgumentException(
                    "Slot " + choice.slot() + " is neither side of the fork. Pick one of them.");
        }
        Slot slot = fork.inSlot().slot();
        if (slot.kind() == Slot.Kind.AUTO) {
            // Or a save that is still on its way would land on top of the pick.
            BackgroundWriter.flushAllOrThrow(autosaves.releaseAll());
        }
        // By what the player was shown, since the numbers of earlier saves shift.
        Optional<Found> found = find().stream()
                .filter(now -> autosaves.areOneSave(fork.inSlot(), now.fork.inSlot())
                        && autosaves.areOneSave(fork.setAside(), now.fork.setAside()))
                .findFirst();
        try {
            return found.isPresent() && resolve(slot, found.get().id, swaps);
        } catch (UnreadableException e) {
            throw new IOException(e.problem().describe(), e);
        }
    }

    private boolean resolve(Slot slot, long setAside, boolean swaps) throws IOException, UnreadableException {
        AutosaveListing listing = autosaves.listing();
        Map<Slot, AutosaveListing.Entry> slots = listing.slots();
        boolean isOfAutosaves = slot.kind() == Slot.Kind.AUTO;
        var sides = new LinkedHashMap<Long, SaveImage>();
        for (var entry : slots.entrySet()) {
            long id = entry.getValue().save().id();
            if (id == setAside || (isOfAutosaves && entry.getKey().equals(slot))) {
                autosaves.read(entry.getValue()).ifPresent(image -> sides.put(id, image));
            }
        }
        Branch branch =
                listing.sideOfFork(setAside).map(AutosaveListing.Entry::branch).orElse(null);
        if (branch == null || sides.size() < (isOfAutosaves ? 2 : 1)) {
            return false;
        }
        Codecs codecs = branch.folder().backend().codecs();
        long chosen = swaps ? setAside : sides.keySet().iterator().next();
        SaveImage image = requireNonNull(sides.get(chosen));
        if (isOfAutosaves) {
            listing.markShown();
            branch.writer().moveToTop(codecs.seal(image.plain()), chosen, listing.highestNumber());
        } else if (swaps) {
            manual.swap(slot, image.plain(), image.envelope());
            autosaves.delete(setAside);
            return true;
        }
        for (var side : sides.entrySet()) {
            branch.folder()
                    .keep(
                            codecs.seal(side.getValue().plain()),
                            side.getKey(),
                            new SaveKey.Origin(slot, SaveKey.Cause.PASSED_OVER));
        }
        return true;
    }

    private List<Found> find() throws IOException {
        // Listing resolves any race that the store has not noticed yet, which may set a save aside.
        Map<Slot, Content> holders = new HashMap<>(manual.list(false));
        AutosaveListing listing = autosaves.listing();
        Map<Slot, AutosaveListing.Entry> slots = listing.slots();
        slots.forEach((slot, entry) -> holders.put(slot, entry.save().content()));
        autosaves.noteListed(listing);
        var found = new ArrayList<Found>();
        slots.forEach((listedAs, entry) -> listing.sideOfFork(entry.save().id()).ifPresent(side -> {
            Slot slot = SlotNames.shown(
                    requireNonNull(side.save().key().origin()).slot(),
                    entry.save().content());
            if (entry.save().content() instanceof Content.Valid setAside
                    && holders.get(slot) instanceof Content.Valid holder
                    && !(holder.continues(setAside)
                            // A backup is a fork from its own descendant, since the player may have meant to go back.
                            && (setAside.continues(holder) || !side.save().key().has(SaveKey.Cause.RESTORED)))) {
                AutosaveListing.Entry autosave = slots.get(slot);
                Optional<SlotEntry> inSlot =
                        autosave == null ? holder.listedAs(slot) : autosaves.handOut(listing, slot, autosave);
                var fork = new Fork((SlotEntry.Saved) inSlot.orElseThrow(), (SlotEntry.Saved)
                        autosaves.handOut(listing, listedAs, entry).orElseThrow());
                found.add(new Found(fork, entry.save().id()));
            }
        }));
        return found;
    }
}
