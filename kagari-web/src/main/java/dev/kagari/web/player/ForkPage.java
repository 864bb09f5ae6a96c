package dev.kagari.web.player;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.sync.Fork;
import java.io.IOException;
import java.util.List;

/** The forks as the player was last shown them. An autosave renumbers the earlier saves, so a pick names its fork. */
final class ForkPage {
    record Forks(List<Sides> forks) {}

    record Sides(SaveCard inSlot, SaveCard setAside) {}

    private final Kagari kagari;
    private List<Fork> shown = List.of();

    ForkPage(Kagari kagari) {
        this.kagari = kagari;
    }

    Forks list() throws IOException {
        shown = kagari.forks();
        return new Forks(shown.stream()
                .map(fork -> new Sides(SaveCard.of(fork.inSlot()), SaveCard.of(fork.setAside())))
                .toList());
    }

    /** {@code index} is the fork's in the last list, and {@code side} the slot on one of its two cards. */
    Forks pick(int index, Slot side) throws IOException {
        if (index >= 0 && index < shown.size()) {
            Fork fork = shown.get(index);
            for (SlotEntry.Saved choice : List.of(fork.inSlot(), fork.setAside())) {
                if (choice.slot().equals(side) && kagari.pick(fork, choice)) {
                    return list();
                }
            }
        }
        throw new IllegalStateException("The saves have just changed. Look at them, and pick again.");
    }
}
