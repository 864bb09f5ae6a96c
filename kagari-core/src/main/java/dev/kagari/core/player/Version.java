package dev.kagari.core.player;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.storage.Content;
import java.util.Optional;

/** One stored value of a slot: a save, a tombstone, or something that cannot be read. */
@SuppressWarnings("ArrayRecordComponent") // A save can be large, so it is handed on and not copied.
public record Version(byte[] bytes, Stamp stamp, Content content) {
    public static Version of(Stored stored, Slot slot, Codecs codecs) {
        return new Version(
                stored.bytes(),
                StampFormat.read(stored.bytes(), slot.toString()),
                Content.of(Optional.of(stored), codecs));
    }

    boolean isSameWriteAs(Version other) {
        return stamp.own().equals(other.stamp.own());
    }

    boolean covers(Version other) {
        return stamp.covers(other.stamp.own());
    }
}
