package dev.kagari.api.state;

import dev.kagari.api.wiring.Provider;
import java.io.IOException;
import java.util.List;

/** Reads another engine's saves. The bytes are untrusted: evaluate nothing, and refuse what would grow unbounded. */
public interface Importer extends Provider {
    /** A quick look at whether the file is meant as this engine's, valid or not. */
    boolean recognises(byte[] file);

    /** Whether its format is one that others are built on, such as JSON, so that it is asked only if no other claims a file. */
    default boolean isGeneric() {
        return false;
    }

    /** Reads every save in the file. What cannot be interpreted becomes {@code Value.Opaque}, which Kagari reports.
     *
     * @throws IOException with what is wrong and where, as a phrase such as "turn 3 has no passage"
     */
    List<Found> read(byte[] file) throws IOException;

    /**
     * One save of a file.
     *
     * @param label where it is in the file, such as {@code slot 3}
     * @param notes what the player should know of it, in whole sentences
     */
    record Found(String label, ForeignSave save, List<String> notes) {}
}
