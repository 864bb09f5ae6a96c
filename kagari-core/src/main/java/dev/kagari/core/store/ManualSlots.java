package dev.kagari.core.store;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.Write;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.autosave.Autosaves;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.io.Content;
import dev.kagari.core.io.Contention;
import dev.kagari.core.io.Crew;
import dev.kagari.core.io.Depot;
import dev.kagari.core.io.Packer;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The numbered slots and the quick slot. A write replaces only a sound save that this process has seen, or one of its
 * own ancestors. Anything else is set aside first. Thread-safe.
 */
public final class ManualSlots {
    private static final Pattern NAME = Pattern.compile("(quick|0|[1-9][0-9]{0,8})\\.save");

    private final Depot depot;
    private final Key prefix;
    private final int count;
    private final Packer packer;
    private final Autosaves autosaves;
    private final Crew crew;
    private final Map<Slot, Revision> seen = new HashMap<>();

    public ManualSlots(Depot depot, Namespace namespace, int count, Packer packer, Autosaves autosaves, Crew crew) {
        this.depot = depot;
        this.prefix = namespace.manual();
        this.count = count;
        this.packer = packer;
        this.autosaves = autosaves;
        this.crew = crew;
    }

    int count() {
        return count;
    }

    Codecs codecs() {
        return depot.codecs();
    }

    boolean has(Slot slot) {
        return slot.kind() == Slot.Kind.QUICK || (slot.kind() == Slot.Kind.MANUAL && slot.index() < count);
    }

    synchronized List<SlotEntry> list() throws IOException {
        var entries = new ArrayList<SlotEntry>();
        for (Slot slot : inUse().stream().filter(this::has).toList()) {
            Content content;
            try {
                content = note(slot, depot.read(keyOf(slot)));
            } catch (IOException e) {
                content = Content.inaccessible(e);
            }
            content.listedAs(slot).ifPresent(entries::add);
        }
        return entries;
    }

    /** Of every stored save, without taking the player to have seen it. */
    List<Content> contents() throws IOException {
        var contents = new ArrayList<Content>();
        for (Slot slot : inUse()) {
            contents.add(Content.of(depot.read(keyOf(slot)), codecs()));
        }
        return contents;
    }

    synchronized boolean isEmpty(Slot slot) throws IOException {
        return note(slot, depot.read(keyOf(slot))) instanceof Content.Gone;
    }

    synchronized Optional<byte[]> read(Slot slot) throws IOException, UnreadableException {
        Optional<Stored> stored = depot.read(keyOf(slot));
        return note(slot, stored) instanceof Content.Gone
                ? Optional.empty()
                : Optional.of(codecs().open(stored.orElseThrow().bytes()));
    }

    void write(Slot slot, FullSave save) throws IOException {
        write(slot, () -> packer.pack(save), save.envelope().lineage());
    }

    /** Stores a save that is already encoded, as it is. */
    void write(Slot slot, byte[] plain, Lineage lineage) throws IOException {
        write(slot, () -> codecs().seal(plain), lineage);
    }

    synchronized void delete(Slot slot) throws IOException {
        depot.delete(keyOf(slot));
        seen.remove(slot);
    }

    private void write(Slot slot, Crew.Encoding encoding, Lineage lineage) throws IOException {
        crew.write(Write.Kind.MANUAL, depot.name(), encoding, bytes -> replace(slot, bytes, lineage));
    }

    private synchronized void replace(Slot slot, byte[] bytes, Lineage lineage) throws IOException {
        Key key = keyOf(slot);
        Revision expected = seen.getOrDefault(slot, Revision.ABSENT);
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            if (depot.write(key, bytes, expected) instanceof WriteResult.Written written) {
                seen.put(slot, written.revision());
                return;
            }
            Optional<Stored> unexpected = depot.read(key);
            expected = unexpected.map(Stored::revision).orElse(Revision.ABSENT);
            Content content = Content.of(unexpected, codecs());
            if (content instanceof Content.Unreadable) {
                setAside(slot, unexpected.orElseThrow(), "a save that cannot be read");
            } else if (content instanceof Content.Sound sound
                    && !lineage.includes(sound.envelope().lineage())) {
                setAside(slot, unexpected.orElseThrow(), "a save from another running copy of the game");
            }
        }
        throw Contention.at(key);
    }

    private List<Slot> inUse() throws IOException {
        return depot.list(prefix).stream()
                .map(key -> NAME.matcher(key.name()))
                .filter(Matcher::matches)
                .map(name -> Slot.parse(name.group(1)))
                .sorted(Comparator.comparing(Slot::kind).thenComparingInt(Slot::index))
                .toList();
    }

    private void setAside(Slot slot, Stored stored, String what) throws IOException {
        autosaves.setAside(stored.bytes());
        // Should the write now fail, the next one need not set the same save aside again.
        seen.put(slot, stored.revision());
        crew.warn(Warning.Kind.SET_ASIDE, "Slot " + slot + " held " + what + ". It is kept among the earlier saves.");
    }

    private Content note(Slot slot, Optional<Stored> stored) {
        Content content = Content.of(stored, codecs());
        if (content instanceof Content.Sound) {
            seen.put(slot, stored.orElseThrow().revision());
        } else {
            seen.remove(slot);
        }
        return content;
    }

    private Key keyOf(Slot slot) {
        return prefix.child(slot + ".save");
    }
}
