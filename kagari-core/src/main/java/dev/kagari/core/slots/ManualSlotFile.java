package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Slot;
import dev.kagari.api.backport.Hex;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Log;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One manual slot in one store.
 *
 * <p>Where a conditional write is not atomic, another writer's save can land on top of one that it never saw. So each
 * save is first stored as a safety copy under a name of its own, which goes only when the save is knowingly replaced or
 * set aside.
 */
public final class ManualSlotFile implements SlotReplica {
    private static final Pattern NAME =
            Pattern.compile("(" + SlotNames.PATTERN + ")\\.(?:save|([0-9a-f]{16})\\.([0-9a-f]{16})\\.twin)");

    private final BackendHandle backend;
    private final Key folder;
    private final Slot slot;
    private final Map<Key, Stamp.Mark> safetyCopies = new TreeMap<>(Comparator.comparing(Key::path));

    /** The safety copies that the value in the slot does not know of. */
    private final List<StoredSave> overwritten = new ArrayList<>();

    private @Nullable StoredSave value;
    private Revision revision = Revision.ABSENT;
    private boolean needsStamp;

    /**
     * A slot that is taken to be empty until it is read.
     *
     * @param isShared whether other devices have copies of it, so that each save must say what it replaces
     */
    public ManualSlotFile(BackendHandle backend, Key folder, Slot slot, boolean isShared) {
        this.backend = backend;
        this.folder = folder;
        this.slot = slot;
        needsStamp = isShared;
    }

    /** The slot that a key belongs to, as its value or as a safety copy. */
    public static Optional<Slot> slotOf(Key key) {
        Matcher name = NAME.matcher(key.name());
        return name.matches() ? Optional.of(SlotNames.parse(name.group(1))) : Optional.empty();
    }

    /** In the order of a save page. */
    public static List<Slot> slotsAmong(Collection<Key> keys) {
        return keys.stream()
                .flatMap(key -> slotOf(key).stream())
                .distinct()
                .sorted(Comparator.comparing(Slot::kind)
                        .thenComparingInt(Slot::index)
                        .thenComparing(Slot::name))
                .collect(toImmutableList());
    }

    /** Reads the slot, and those of its safety copies in a listing that its value does not know of. */
    public ManualSlotFile read(Collection<Key> listing) throws IOException {
        readValue(listing);
        for (var copy : safetyCopies.entrySet()) {
            if (value == null || !value.stamp().covers(copy.getValue())) {
                backend.read(copy.getKey()).ifPresent(stored -> overwritten.add(parse(stored.bytes())));
            }
        }
        return this;
    }

    /** For a writer, who leaves other writers' safety copies alone: their saves may be just about to land. */
    ManualSlotFile readValue(Collection<Key> listing) throws IOException {
        Optional<Stored> stored = backend.read(key());
        revision = stored.map(Stored::revision).orElse(Revision.ABSENT);
        value = stored.map(found -> parse(found.bytes())).orElse(null);
        // A synced device has written here, and goes on to rely on stamps.
        needsStamp |= value != null && value.isStamped();
        for (Key key : listing) {
            Matcher name = NAME.matcher(key.name());
            if (key.isUnder(folder)
                    && name.matches()
                    && name.group(2) != null
                    && name.group(1).equals(SlotNames.segment(slot))) {
                var write = new Stamp.Mark(Hex.parse(name.group(2)), Hex.parse(name.group(3)));
                safetyCopies.put(key, write);
            }
        }
        return this;
    }

    /** Bytes as a save of this slot. */
    public StoredSave parse(byte[] stored) {
        var image = new SaveImage(stored, backend.codecs(), slot.toString());
        return StoredSave.of(SaveKey.manual(folder, slot, image.stamp().own().id()), image);
    }

    public Slot slot() {
        return slot;
    }

    public Key key() {
        return folder.child(SlotNames.segment(slot) + ".save");
    }

    public Optional<StoredSave> value() {
        return Optional.ofNullable(value);
    }

    /** The same without any bytes, to be remembered as what the player has been shown. */
    ManualSlotFile remembered() {
        var copy = new ManualSlotFile(backend, folder, slot, needsStamp);
        copy.value = value == null ? null : value.withSource(Optional::empty);
        copy.revision = revision;
        return copy;
    }

    /** Whether nothing has been written between the readings of the two. */
    boolean isSameRevisionAs(ManualSlotFile other) {
        return revision.equals(other.revision);
    }

    boolean hasLostWrites() {
        return !overwritten.isEmpty();
    }

    @Override
    public BackendHandle backend() {
        return backend;
    }

    @Override
    public List<StoredSave> saves() {
        return Lists.concat(overwritten, value().stream().collect(toImmutableList()));
    }

    @Override
    public boolean holds(StoredSave save) {
        return value != null && value.id() == save.id();
    }

    @Override
    public boolean write(StoredSave save, byte[] bytes) throws IOException {
        boolean isAtomic = backend.writesConditionally();
        if (isAtomic && !needsStamp && save.isTombstone()) {
            // Nobody else needs to hear of it.
            erase();
            return true;
        }
        byte[] stored = needsStamp || !isAtomic ? StampFormat.write(bytes, slot.toString(), save.stamp()) : bytes;
        if (!isAtomic) {
            Stamp.Mark own = save.stamp().own();
            backend.write(
                    folder.child(String.format(
                            Locale.ROOT, "%s.%016x.%016x.twin", SlotNames.segment(slot), own.writer(), own.count())),
                    stored);
        }
        if (!(backend.write(key(), stored, revision) instanceof WriteResult.Written written)) {
            return false;
        }
        value = save.withKey(save.key().renumbered(0));
        revision = written.revision();
        return true;
    }

    @Override
    public void removeObsolete(Resolution own) {
        for (StoredSave current : own.current()) {
            Log.bestEffort(
                    "A safety copy stays until the slot is next written",
                    () -> removeSafetyCopies(write -> current.stamp().covers(write) && write.id() != current.id()));
        }
    }

    /** Removes the slot's value with no word of it for other writers. */
    void erase() throws IOException {
        removeSafetyCopies(write -> value != null && value.stamp().covers(write));
        backend.delete(key());
        value = null;
        revision = Revision.ABSENT;
    }

    private void removeSafetyCopies(Predicate<Stamp.Mark> which) throws IOException {
        for (var copy : safetyCopies.entrySet()) {
            if (which.test(copy.getValue())) {
                backend.delete(copy.getKey());
            }
        }
    }
}
