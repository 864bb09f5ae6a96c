package dev.kagari.core.sync;

import dev.kagari.api.storage.Key;
import dev.kagari.core.pipeline.Label;
import dev.kagari.core.pipeline.Rotation;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.storage.Content;
import org.jspecify.annotations.Nullable;

/**
 * Something on a shelf, or meant for it.
 *
 * @param source the key whose bytes it has, or null for a tombstone
 */
record Shelved(
        Label label, Content content, Stamp stamp, @Nullable Key source) implements Rotation.Item {
    /** The ID of a tombstone that only holds a deleted autosave's place. */
    static final long PLACEHOLDER = 0;

    static Shelved tombstone(Label label) {
        return new Shelved(label, new Content.Gone(), Stamp.first(new Stamp.Mark(0, 0)), null);
    }

    Shelved as(Label other) {
        return new Shelved(other, content, stamp, source);
    }

    long id() {
        return label.id().orElseThrow();
    }

    boolean isSoundAutosave() {
        return label.kind() == Label.Kind.AUTO && content instanceof Content.Sound;
    }

    boolean goesOnFrom(Shelved other) {
        return id() != other.id() && content.continues(other.content);
    }

    @Override
    public boolean pinned() {
        return label.kind() == Label.Kind.KEPT;
    }
}
