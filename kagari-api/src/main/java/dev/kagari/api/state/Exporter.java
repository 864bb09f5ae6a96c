package dev.kagari.api.state;

import dev.kagari.api.wiring.Provider;
import java.io.IOException;
import java.util.function.Consumer;

/** Writes a state game's save for another engine. */
public interface Exporter extends Provider {
    /**
     * Returns the file.
     *
     * @param notes hears of whatever the other engine cannot hold as it is, in whole sentences
     * @throws IllegalArgumentException if the engine could not load this save, or a setting does not do
     */
    byte[] write(ForeignSave save, Context context, Consumer<String> notes) throws IOException;
}
