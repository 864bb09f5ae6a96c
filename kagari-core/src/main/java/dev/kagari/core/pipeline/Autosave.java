package dev.kagari.core.pipeline;

import dev.kagari.core.save.FullSave;
import dev.kagari.core.storage.Content;

/** An autosave on its way to the branches, which share it. */
final class Autosave implements Rotation.Item {
    private final long sequence;
    private final FullSave save;
    private final Content content;
    private volatile boolean deleted;

    Autosave(long sequence, FullSave save) {
        this.sequence = sequence;
        this.save = save;
        this.content = new Content.Sound(save.envelope());
    }

    /** Its place among this launch's commits, from 1. */
    long sequence() {
        return sequence;
    }

    FullSave save() {
        return save;
    }

    long id() {
        return save.envelope().lineage().id();
    }

    @Override
    public Content content() {
        return content;
    }

    /** It goes on its way as a tombstone, so that it still replaces what it would have. */
    void delete() {
        deleted = true;
    }

    boolean isDeleted() {
        return deleted;
    }
}
