package dev.kagari.core.pipeline;

import dev.kagari.core.storage.Content;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/** Makes the changes to one shelf, and removes what they make needless. Not thread-safe. */
final class Keeper {
    private final Shelf shelf;
    private final int keep;
    // Only to spare each autosave a read of every file. Nothing is deleted on its word alone.
    private final Map<Label, Shelf.Entry> known = new HashMap<>();

    Keeper(Shelf shelf, int keep) {
        this.shelf = shelf;
        this.keep = keep;
    }

    /**
     * Stores an autosave or its tombstone, and only then removes what it replaces.
     *
     * @param numberAbove gives the save's number, from the highest that the shelf holds
     */
    void add(Autosave save, byte[] bytes, LongUnaryOperator numberAbove) throws IOException {
        var labels = new ArrayList<>(shelf.labels());
        // A write may have landed and still have been reported as failed.
        Label label = labels.stream()
                .filter(other -> other.is(Label.Kind.AUTO, save.id()))
                .findFirst()
                .orElseGet(
                        () -> shelf.label(numberAbove.applyAsLong(Label.highest(labels)), Label.Kind.AUTO, save.id()));
        shelf.depot().write(label.key(), bytes);
        if (!labels.contains(label)) {
            labels.add(label);
        }
        var written = new Shelf.Entry(label, save.content());
        known.put(label, written);
        try {
            removeExpired(labels, written);
        } catch (IOException e) {
            // The save is safe, listings pass over expired entries, and the next autosave tries again.
            TaskRunner.LOG.log(System.Logger.Level.DEBUG, "Could not remove an old autosave", e);
        }
        if (save.isDeleted()) {
            known.remove(label);
        }
    }

    /** Removes a save, and what it had replaced but for a crash, which would otherwise come into view. */
    void erase(long id) throws IOException {
        known.clear();
        List<Shelf.Entry> entries = shelf.contents().entries();
        Rotation<Shelf.Entry> rotation = Rotation.of(entries, keep);
        for (Shelf.Entry entry : entries) {
            if (entry.id() == id && !(entry.content() instanceof Content.Gone)) {
                delete(keep == 0 ? List.of() : rotation.expired());
                if (!rotation.newest().contains(entry) || !leaveTombstone(entry)) {
                    delete(List.of(entry));
                }
            }
        }
    }

    /** It holds the autosave's place, so that no earlier save slides in among the newest. */
    private boolean leaveTombstone(Shelf.Entry entry) {
        try {
            shelf.depot().write(entry.label().key(), shelf.tombstone());
            return true;
        } catch (IOException e) {
            // On a full disk, deleting is how the player makes room.
            return false;
        }
    }

    private void removeExpired(List<Label> labels, Shelf.Entry written) throws IOException {
        List<Shelf.Entry> expired = expired(labels);
        boolean allReplaced = expired.stream()
                .flatMap(entry -> shelf.fetch(entry.label()).stream())
                .allMatch(entry -> written.content().continues(entry.content()));
        if (!allReplaced) {
            known.clear();
            known.put(written.label(), written);
            expired = expired(labels);
        }
        delete(expired);
    }

    private List<Shelf.Entry> expired(List<Label> labels) throws IOException {
        List<Shelf.Entry> entries = shelf.contents(labels, known).entries();
        // What could not be read this time may be readable the next.
        known.values().removeIf(entry -> entry.content().isInaccessible());
        return Rotation.of(entries, keep).expired();
    }

    private void delete(List<Shelf.Entry> entries) throws IOException {
        for (Shelf.Entry entry : entries) {
            shelf.depot().delete(entry.label().key());
        }
    }
}
