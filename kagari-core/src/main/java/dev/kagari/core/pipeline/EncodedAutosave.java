package dev.kagari.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.kagari.core.format.Codecs;
import dev.kagari.core.save.Envelope;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * An autosave that is ready to be stored.
 *
 * @param bytes what to store, which has been through the codecs
 * @param possibleBase the whole save, if it is large enough for later ones to build on
 * @param isChanges whether the bytes hold only the changes since the base
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record EncodedAutosave(byte[] bytes, @Nullable Plain possibleBase, boolean isChanges) {
    /** A whole save before the codecs. */
    record Plain(Envelope envelope, byte[] bytes) {}

    /** What to store if there is no base to build on. */
    byte[] whole(Codecs codecs) throws IOException {
        return isChanges ? codecs.seal(requireNonNull(possibleBase).bytes) : bytes;
    }
}
