package dev.kagari.api.wiring;

import dev.kagari.api.StoryGame;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to save, when and where: the same as a wiring file says. Immutable. A section that is null comes from the
 * preset.
 *
 * @param codecs those of every store that has none of its own
 * @param meta where meta goes; if null, with the manual slots
 * @param carries whether a load whose replay stops or is in doubt goes on to {@linkplain StoryGame#carry carry} the save
 */
public record Wiring(
        String preset,
        @Nullable Pipe autosave,
        @Nullable Manual manual,
        @Nullable Undo history,
        @Nullable Store meta,
        List<Part<Codec>> codecs,
        boolean carries) {
    /** The presets' one store: files in the data folder, or for a web preset the browser's local storage. */
    public static final Store DEFAULT_STORE = Store.of("default", "filesystem");

    /** The numbered slots and the quick slot. */
    public record Manual(Store store, int slots, List<Part<Transform>> transforms) {}

    /**
     * A state game's undo history.
     *
     * @param window how many moments can be undone, or null for all
     * @param persisted where each push is written, or null for nowhere
     */
    public record Undo(
            Part<HistoryStrategy> strategy,
            @Nullable Integer window,
            @Nullable Store persisted) {
        public static Undo unbounded(String strategy) {
            return new Undo(Part.of(strategy), null, null);
        }

        public static Undo windowed(String strategy, int window) {
            return new Undo(Part.of(strategy), window, null);
        }

        public static Undo windowed(HistoryStrategy strategy, int window) {
            return new Undo(Part.of("history", strategy), window, null);
        }

        public Undo persistedHistory(Store store) {
            return new Undo(strategy, window, store);
        }
    }

    /** Begins with a preset: {@code novel}, {@code desktop}, {@code web-small} or {@code web-large}. */
    public static Wiring from(String preset) {
        return new Wiring(preset, null, null, null, null, List.of(), true);
    }

    public Wiring autosave(Pipe pipe) {
        return new Wiring(preset, pipe, manual, history, meta, codecs, carries);
    }

    public Wiring manualSlots(Store store, int slots) {
        return manualSlots(store, slots, List.of());
    }

    public Wiring manualSlots(Store store, int slots, List<Part<Transform>> transforms) {
        return new Wiring(
                preset, autosave, new Manual(store, slots, List.copyOf(transforms)), history, meta, codecs, carries);
    }

    public Wiring history(Undo undo) {
        return new Wiring(preset, autosave, manual, undo, meta, codecs, carries);
    }

    public Wiring meta(Store store) {
        return new Wiring(preset, autosave, manual, history, store, codecs, carries);
    }

    public Wiring codecs(List<Part<Codec>> inOrder) {
        return new Wiring(preset, autosave, manual, history, meta, List.copyOf(inOrder), carries);
    }

    public Wiring carries(boolean automatically) {
        return new Wiring(preset, autosave, manual, history, meta, codecs, automatically);
    }
}
