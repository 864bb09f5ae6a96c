package dev.kagari.core.store;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.save.Lineage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The numbered slots and the quick slot. A write replaces only a sound save that this process has seen, or one of its
 * own ancestors. Anything else is set aside first. Thread-safe.
 */
public final class ManualSlots {
    private static final Pattern NAME = Pattern.compile("(quick|0|[1-9][0-9]{0,8})\\.save");

    private final Backend backend;
    private final Key prefix;
    private final int count;
    private final Autosaves autosaves;
    private final Consumer<Warning> warnings;
    private final Map<Slot, Revision> seen = new HashMap<>();

    public ManualSlots(
            Backend backend, Namespace namespace, int count, Autosaves autosaves, Consumer<Warning> warnings) {
        this.backend = backend;
        this.prefix = namespace.manual();
        this.count = count;
        this.autosaves = autosaves;
        this.warnings = warnings;
    }

    int count() {
        return count;
    }

    boolean has(Slot slot) {
        return slot.kind() == Slot.Kind.QUICK || (slot.kind() == Slot.Kind.MANUAL && slot.index() < count);
    }

    synchronized List<SlotEntry> list() throws IOException {
        var entries = new ArrayList<SlotEntry>();
        for (Key key : backend.list(prefix)) {
            Matcher name = NAME.matcher(key.name());
            Slot slot = name.matches() ? Slot.parse(name.group(1)) : null;
            if (slot != null && has(slot)) {
                Content content;
                try {
                    content = note(slot, backend.read(key));
                } catch (IOException e) {
                    content = Content.inaccessible(e);
                }
                content.listedAs(slot).ifPresent(entries::add);
            }
        }
        entries.sort(Comparator.comparing(
                SlotEntry::slot, Comparator.comparing(Slot::kind).thenComparingInt(Slot::index)));
        return entries;
    }

    synchronized Optional<byte[]> read(Slot slot) throws IOException {
        Optional<Stored> stored = backend.read(keyOf(slot));
        return note(slot, stored) instanceof Content.Gone ? Optional.empty() : stored.map(Stored::bytes);
    }

    synchronized void write(Slot slot, byte[] bytes, Lineage lineage) throws IOException {
        Key key = keyOf(slot);
        Revision expected = seen.getOrDefault(slot, Revision.ABSENT);
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            if (backend.write(key, bytes, expected) instanceof WriteResult.Written written) {
                seen.put(slot, written.revision());
                return;
            }
            Optional<Stored> unexpected = backend.read(key);
            expected = unexpected.map(Stored::revision).orElse(Revision.ABSENT);
            Content content = Content.of(unexpected);
            if (content instanceof Content.Unreadable) {
                setAside(slot, unexpected.orElseThrow(), "a save that cannot be read");
            } else if (content instanceof Content.Sound sound
                    && !lineage.includes(sound.envelope().lineage())) {
                setAside(slot, unexpected.orElseThrow(), "a save from another running copy of the game");
            }
        }
        throw Contention.at(key);
    }

    synchronized void delete(Slot slot) throws IOException {
        backend.delete(keyOf(slot));
        seen.remove(slot);
    }

    private void setAside(Slot slot, Stored stored, String what) throws IOException {
        autosaves.setAside(stored.bytes());
        // Should the write now fail, the next one need not set the same save aside again.
        seen.put(slot, stored.revision());
        warnings.accept(new Warning(
                Warning.Kind.SET_ASIDE, "Slot " + slot + " held " + what + ". It is kept among the earlier saves."));
    }

    private Content note(Slot slot, Optional<Stored> stored) {
        Content content = Content.of(stored);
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
