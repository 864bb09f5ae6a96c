package dev.kagari.core.storage;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Write;
import dev.kagari.api.sync.Move;
import dev.kagari.core.slots.SlotNames;
import java.io.IOException;
import java.util.function.Consumer;

/** The game's listeners. Whatever one throws is logged, and stops no save. */
public record Listeners(Consumer<Warning> warnings, Consumer<Write> writes, Consumer<Move> moves) {
    public void warn(Warning.Kind kind, String message) {
        tell(warnings, new Warning(kind, message));
    }

    public void warn(Warning.Kind kind, String message, IOException cause) {
        tell(warnings, new Warning(kind, message, StorageException.kindOf(cause).orElse(null)));
    }

    public void warnOfFork(Slot slot) {
        warn(
                Warning.Kind.FORKED,
                String.format(
                        "%s went two ways on two devices. Both saves are kept, so pick the one to go on with.",
                        SlotNames.capitalLabel(slot)));
    }

    public void report(Write write) {
        Log.debug(write::toString);
        tell(writes, write);
    }

    public void report(Move move) {
        tell(moves, move);
    }

    public static <T> void tell(Consumer<T> listener, T event) {
        try {
            listener.accept(event);
        } catch (Throwable e) {
            Log.warn("A listener failed on " + event, e);
        }
    }
}
