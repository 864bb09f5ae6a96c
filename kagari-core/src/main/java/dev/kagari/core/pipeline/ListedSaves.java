package dev.kagari.core.pipeline;

import dev.kagari.api.SlotEntry;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Which save each entry stands for, as long as the game holds that entry. Equal entries may be different saves, since a
 * game can autosave twice in one second with one title. Thread-safe.
 */
final class ListedSaves {
    private record Listed(WeakReference<SlotEntry> entry, long id) {}

    private final List<Listed> all = new ArrayList<>();

    synchronized void add(SlotEntry entry, long id) {
        all.add(new Listed(new WeakReference<>(entry), id));
    }

    synchronized void forgetUnused() {
        all.removeIf(listed -> listed.entry.get() == null);
    }

    /** Empty for an entry that was made elsewhere. */
    @SuppressWarnings("ReferenceEquality")
    synchronized Optional<Long> idOf(SlotEntry entry) {
        return all.stream()
                .filter(listed -> listed.entry.get() == entry)
                .findFirst()
                .map(Listed::id);
    }
}
