package dev.kagari.core.pipeline;

import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;

/** An autosave on its way to the branches, which share it. */
final class PendingAutosave {
    private final long sequence;
    private final FullSave save;
    private volatile boolean deleted;

    PendingAutosave(long sequence, FullSave save) {
        this.sequence = sequence;
        this.save = save;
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

    boolean isInterim() {
        return save.envelope().status() == Envelope.Status.INTERIM;
    }

    Content content() {
        return new Content.Valid(save.envelope());
    }

    /** Whether this is the other's state, or one that the player reached from it. */
    boolean continues(PendingAutosave other) {
        return save.envelope().lineage().includes(other.save.envelope().lineage());
    }

    /** It goes on its way as a tombstone, so that it still replaces what it would have. */
    void delete() {
        deleted = true;
    }

    boolean isDeleted() {
        return deleted;
    }
}
