package dev.kagari.core.storage;

import dev.kagari.api.storage.Transform;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.save.FullSave;
import java.io.IOException;
import java.util.List;

/** A save's last steps before one store: the transforms above it, the format and the store's codecs. */
public record SaveSerializer(List<Transform> transforms, SaveEncoder encoder, Codecs codecs) {
    public FullSave transform(FullSave save) throws IOException {
        try {
            return save.through(transforms);
        } catch (Throwable e) {
            throw new IOException("A transform failed: " + e, e);
        }
    }

    public byte[] serialize(FullSave save) throws IOException {
        return withinMemory(() -> codecs.seal(encode(save)));
    }

    /** All but the codecs. */
    public byte[] encode(FullSave save) throws IOException {
        return withinMemory(() -> encoder.encode(transform(save)));
    }

    private static byte[] withinMemory(StorageWork<byte[]> work) throws IOException {
        try {
            return work.run();
        } catch (OutOfMemoryError e) {
            throw new IOException("There is not enough memory to write the save. Give Java more with -Xmx.", e);
        }
    }
}
