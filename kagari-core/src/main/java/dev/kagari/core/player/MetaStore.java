package dev.kagari.core.player;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Meta;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.backport.Hex;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.Write;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Step;
import dev.kagari.core.format.MetaFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Ids;
import dev.kagari.core.save.LaunchTallies;
import dev.kagari.core.save.MergeableMeta;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.StorageCall;
import dev.kagari.core.util.Lazy;
import dev.kagari.core.util.Sha256;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Read flags, the seen set, counters and settings: changed in memory, and merged with what is stored at each write. */
public final class MetaStore {
    private static final int LISTINGS = 3;
    /** Past this size the recent changes go into a part with all the rest, which is then left alone. */
    private static final int MOST_RECENT_BYTES = 8 << 10;

    private static final String DEVICE_ID = "device";
    private static final String KEPT = "kept-";

    private final BackendHandle backend;
    private final Key prefix;
    private final Key key;

    private final BackgroundWriter background;
    private final MergeableMeta ledger = new MergeableMeta();
    private final ReadFlags flags = new ReadFlags(ledger.read());
    /** What the part that was written last lacks. A change goes into the ledger first, and then in here. */
    private volatile MergeableMeta recent = new MergeableMeta();
    /** Where this device's ID is kept. Null in that store itself. */
    private final @Nullable MetaStore device;

    private final AtomicLong changes = new AtomicLong();

    // Each process counts for itself, so that writing a total again, after a write that may have landed, adds nothing.
    private volatile String writer = Hex.of(Ids.next());
    /** An ID that this device has yet to store. */
    private volatile @Nullable String newDeviceId;
    /** The part with the recent changes, where writes are not atomic. */
    private final Set<Key> recentParts = new HashSet<>();

    private volatile long changesStored;
    private Revision revision = Revision.ABSENT;
    private final Set<Key> takenIn = new HashSet<>();
    private final Map<Key, byte[]> unreadable = new HashMap<>();
    private final Set<Key> conflicted = new HashSet<>();
    private boolean damageReported;
    private final Supplier<MetaStore> opened = new Lazy<>(() -> {
        open();
        return this;
    });

    public MetaStore(BackendHandle backend, Key prefix, @Nullable MetaStore device) {
        this.device = device;
        this.backend = backend.timedApart();
        this.prefix = prefix;
        this.key = prefix.child("player.meta");

        background = new BackgroundWriter(
                this.backend,
                this::hasWork,
                this::write,
                "The record of read lines and settings is out of reach.",
                failure -> backend.listeners().warn(Warning.Kind.META_FAILED, String.valueOf(failure.getMessage())));
    }

    /** {@code landmark} says where the line is written. */
    public void markRead(Step.Line line, Supplier<String> landmark) {
        List<Long> added = flags.toStore(line, landmark);
        if (ledger.read().addAll(added)) {
            recent.read().addAll(added);
            changes.incrementAndGet();
        }
    }

    public boolean isRead(String place, String text) {
        return flags.has(place, text);
    }

    public void apply(Effect effect) {
        if (effect instanceof Effect.Add add) {
            count(add);
        } else if (effect instanceof Effect.Mark mark && ledger.seen().add(mark.name())) {
            recent.seen().add(mark.name());
            changes.incrementAndGet();
        }
    }

    private void count(Effect.Add add) {
        synchronized (ledger) {
            if (LaunchTallies.isAddedUp(ledger.tallies(), writer)) {
                // This launch has outlasted many others.
                writer = Hex.of(Ids.next());
            }
            ledger.add(writer, add.counter(), add.amount());
            recent.tallies().put(writer, requireNonNull(ledger.tallies().get(writer)));
        }
        changes.incrementAndGet();
    }

    Map<String, MergeableMeta.Setting> settings() {
        return ledger.settings();
    }

    /** Null removes the setting. The change outranks the last, whatever the clock says. */
    void changeSetting(String name, @Nullable Value value, long version) {
        MergeableMeta.Setting changed = ledger.settings()
                .compute(
                        name,
                        (same, last) -> new MergeableMeta.Setting(
                                last == null || last.version() < version
                                        ? version
                                        : last.version() + 1 + Math.floorMod(version, 1000),
                                value));
        recent.settings().put(name, changed);
        changes.incrementAndGet();
        background.request();
    }

    public Meta meta() {
        return ledger.toMeta();
    }

    /** A copy that later changes do not touch. */
    public MergeableMeta snapshot() {
        var copy = new MergeableMeta();
        copy.merge(ledger);
        return copy;
    }

    /** Adds another device's meta, and says whether any of it was new. */
    public boolean takeIn(MergeableMeta other) {
        if (ledger.includes(other)) {
            return false;
        }
        addToRecent(other);
        changes.incrementAndGet();
        background.request();
        return true;
    }

    /** The key for meta that cannot be read. */
    public static Key keptAs(Key folder, byte[] stored) {
        return folder.child(KEPT + Sha256.of(stored) + ".meta");
    }

    public static boolean isKept(Key key) {
        return key.name().startsWith(KEPT);
    }

    /** Has what changed written in the background. */
    public void writeSoon() {
        background.requestIfNeeded();
    }

    private boolean hasWork() {
        return changes.get() != changesStored;
    }

    BackgroundWriter writer() {
        return background;
    }

    /** For a store that is read only if it is needed. */
    MetaStore opened() {
        return opened.get();
    }

    void open() {
        try {
            backend.start(StorageCall.SHORT_TIMEOUT, this::load).await();
            if (device != null && !ledger.tallies().isEmpty()) {
                nameLaunch(device.opened());
            }
        } catch (IOException e) {
            background.report(e);
        }
    }

    /** Only a game that has counted something pays for reading the device's ID. */
    private void nameLaunch(MetaStore own) {
        MergeableMeta.Setting stored = own.settings().get(DEVICE_ID);
        boolean isKnown = stored != null && stored.value() instanceof Value.Text;
        String id = isKnown ? requireNonNull(requireNonNull(stored).value()).asText() : Hex.of(Ids.next());
        newDeviceId = isKnown ? null : id;
        synchronized (ledger) {
            writer = LaunchTallies.begin(ledger.tallies(), id);
            Optional.ofNullable(ledger.tallies().get(id)).ifPresent(sum -> recent.merge(MergeableMeta.of(id, sum)));
        }
    }

    private void addToRecent(MergeableMeta other) {
        MergeableMeta news = other.without(ledger);
        ledger.merge(news);
        recent.merge(news);
    }

    /** Takes in what is stored. Files that an older version had to set aside count too, if this one can read them. */
    private synchronized MergeableMeta load() throws IOException {
        boolean foundAll = false;
        // A part goes only after the one that replaces it has come, so another listing will show that one.
        for (int attempt = 0; attempt < LISTINGS && !foundAll; attempt++) {
            foundAll = true;
            for (Key found :
                    backend.list(prefix).stream().filter(MetaStore::isOwnName).collect(toImmutableList())) {
                Optional<Stored> stored = backend.read(found);
                foundAll &= stored.isPresent();
                if (stored.isPresent() && merge(found, stored.get())) {
                    takenIn.add(found);
                    if (MetaParts.isPart(found) && stored.get().bytes().length <= MOST_RECENT_BYTES) {
                        recentParts.add(found);
                    }
                    revision = found.equals(key) ? stored.get().revision() : revision;
                } else if (stored.isPresent() && !isKept(found)) {
                    unreadable.put(found, stored.get().bytes());
                }
            }
        }
        takeInConflictedCopies();
        return ledger;
    }

    /** Merges the copies that a sync tool has left, and removes them with the next write. Returns their keys. */
    public synchronized List<Key> takeInConflictedCopies() throws IOException {
        Map<Key, MergeableMeta> copies = conflictedCopies();
        copies.values().forEach(this::addToRecent);
        if (conflicted.addAll(copies.keySet())) {
            changes.incrementAndGet();
        }
        return List.copyOf(copies.keySet());
    }

    /** Those that can be read. */
    public Map<Key, MergeableMeta> conflictedCopies() throws IOException {
        return conflictedCopies(backend, prefix);
    }

    /** The same in any store. It changes nothing. */
    public static Map<Key, MergeableMeta> conflictedCopies(BackendHandle backend, Key prefix) throws IOException {
        var copies = new LinkedHashMap<Key, MergeableMeta>();
        for (Key found : backend.scan(prefix)) {
            Optional<Stored> stored = isOwnName(found) ? Optional.empty() : backend.read(found);
            try {
                if (stored.isPresent()) {
                    copies.put(
                            found,
                            MetaFormat.decode(backend.codecs().open(stored.get().bytes())));
                }
            } catch (UnreadableException e) {
                Log.debug("A file beside the meta is none, and is left alone", e);
            }
        }
        return copies;
    }

    void requireOpen() {
        if (backend.tasks().isStopped()) {
            throw new IllegalStateException("Kagari is closed.");
        }
    }

    public String storeName() {
        return backend.name();
    }

    private static boolean isOwnName(Key found) {
        return found.name().matches("(player|(part|kept)-[0-9a-f]+)\\.meta");
    }

    private synchronized void write() throws IOException {
        long writing = changes.get();
        if (writing != changesStored) {
            storeDeviceId();
            if (MetaFormat.encode(recent).length > MOST_RECENT_BYTES) {
                writeAllAsPart();
            }
            backend.reportingWrite(Write.Kind.META, backend.name(), this::encode, this::store);
            changesStored = writing;
            for (Key copy : List.copyOf(conflicted)) {
                Log.bestEffort("A copy of the meta is merged again at the next launch", () -> backend.delete(copy));
                conflicted.remove(copy);
            }
        }
    }

    private void storeDeviceId() {
        String id = newDeviceId;
        if (id != null && device != null && ledger.tallies().containsKey(writer)) {
            newDeviceId = null;
            device.changeSetting(DEVICE_ID, Value.of(id), 1);
            Log.bestEffort("The next launch makes another ID", device::write);
        }
    }

    private void writeAllAsPart() throws IOException {
        MergeableMeta before = recent;
        recent = new MergeableMeta();
        try {
            backend.reportingWrite(
                    Write.Kind.META,
                    backend.name(),
                    () -> backend.codecs().seal(MetaFormat.encode(ledger)),
                    bytes -> takenIn.add(MetaParts.replace(backend, prefix, bytes, takenIn)));
            recentParts.clear();
        } catch (IOException e) {
            recent.merge(before);
            throw e;
        }
    }

    private byte[] encode() throws IOException {
        return backend.codecs().seal(MetaFormat.encode(recent));
    }

    /** Under a name that says so, or each launch would report it again. */
    private void keepUnreadable() throws IOException {
        for (var file : Map.copyOf(unreadable).entrySet()) {
            if (MetaParts.isPart(file.getKey()) || !backend.writesConditionally()) {
                backend.write(keptAs(prefix, file.getValue()), file.getValue());
                backend.delete(file.getKey());
            }
            unreadable.remove(file.getKey());
        }
    }

    private void store(byte[] encoded) throws IOException {
        keepUnreadable();
        if (!backend.writesConditionally()) {
            takenIn.removeAll(recentParts);
            Key part = MetaParts.replace(backend, prefix, encoded, recentParts);
            recentParts.add(part);
            takenIn.add(part);
            return;
        }
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            if (backend.write(key, attempt == 0 ? encoded : encode(), revision)
                    instanceof WriteResult.Written written) {
                revision = written.revision();
                return;
            }
            Optional<Stored> other = backend.read(key);
            if (other.isPresent() && !merge(key, other.get())) {
                byte[] bytes = other.get().bytes();
                backend.write(keptAs(prefix, bytes), bytes);
            }
            revision = other.map(Stored::revision).orElse(Revision.ABSENT);
        }
        throw Contention.at(key);
    }

    private boolean merge(Key from, Stored stored) {
        try {
            MergeableMeta read = MetaFormat.decode(backend.codecs().open(stored.bytes()));
            ledger.merge(read);
            // The next write replaces these files, and must hold what they do.
            if (from.equals(key) || stored.bytes().length <= MOST_RECENT_BYTES) {
                recent.merge(read);
            }
            return true;
        } catch (UnreadableException e) {
            if (!isKept(from) && !damageReported) {
                damageReported = true;
                String state = switch (e.problem().reason()) {
                    case NEWER_VERSION -> "from a newer version";
                    case WRONG_KEY -> "not signed with this key";
                    default -> "damaged";
                };
                backend.listeners()
                        .warn(
                                Warning.Kind.META_FAILED,
                                String.format(
                                        "The meta file, which records what you have read and seen, is %s (%s). It is kept, and a new one begins. Your saves are not affected.",
                                        state, e.problem().detail()));
            }
            return false;
        }
    }
}
