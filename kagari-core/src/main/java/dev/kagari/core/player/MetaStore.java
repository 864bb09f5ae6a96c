package dev.kagari.core.player;

import static dev.kagari.api.backport.Streams.toImmutableList;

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
import dev.kagari.core.save.MergeableMeta;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.BackgroundWriter;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.StorageCall;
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
import org.jspecify.annotations.Nullable;

/** Read flags, the seen set, counters and settings: changed in memory, and merged with what is stored at each write. */
public final class MetaStore {
    private static final int LISTINGS = 3;
    private static final String KEPT = "kept-";

    private final BackendHandle backend;
    private final Key prefix;
    private final Key key;

    private final BackgroundWriter background;
    private final MergeableMeta ledger = new MergeableMeta();
    private final AtomicLong changes = new AtomicLong();

    // Each process counts for itself, so that writing a total again, after a write that may have landed, adds nothing.
    private final String writer = Hex.of(Ids.next());

    private volatile long changesStored;
    private Revision revision = Revision.ABSENT;
    private final Set<Key> takenIn = new HashSet<>();
    private final Map<Key, byte[]> unreadable = new HashMap<>();
    private final Set<Key> conflicted = new HashSet<>();
    private boolean damageReported;

    public MetaStore(BackendHandle backend, Key prefix) {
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

    public void markRead(Step.Line line) {
        if (ledger.read().add(MergeableMeta.flagOf(line.place(), line.text()))) {
            changes.incrementAndGet();
        }
    }

    public boolean isRead(String place, String text) {
        return ledger.read().contains(MergeableMeta.flagOf(place, text));
    }

    public void apply(Effect effect) {
        if (effect instanceof Effect.Add add) {
            ledger.add(writer, add.counter(), add.amount());
            changes.incrementAndGet();
        } else if (effect instanceof Effect.Mark mark && ledger.seen().add(mark.name())) {
            changes.incrementAndGet();
        }
    }

    Map<String, MergeableMeta.Setting> settings() {
        return ledger.settings();
    }

    /** Null removes the setting. The change outranks the last, whatever the clock says. */
    void changeSetting(String name, @Nullable Value value, long version) {
        ledger.settings()
                .compute(
                        name,
                        (same, last) -> new MergeableMeta.Setting(
                                last == null || last.version() < version
                                        ? version
                                        : last.version() + 1 + Math.floorMod(version, 1000),
                                value));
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
        ledger.merge(other);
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

    void open() {
        try {
            backend.start(StorageCall.SHORT_TIMEOUT, this::load).await();
        } catch (IOException e) {
            background.report(e);
        }
    }

    /** Takes in what is stored. Files that an older version had to set aside count too, if this one can read them. */
    private synchronized MergeableMeta load() throws IOException {
        boolean foundAll = false;
        // A part goes only after the one that replaces it has come, so another listing will show that one.
        for (int attempt = 0; attempt < LISTINGS && !foundAll; attempt++) {
            foundAll = true;
            for (Key found :
                    backend.list(prefix).stream().filter(this::isOwnName).collect(toImmutableList())) {
                Optional<Stored> stored = backend.read(found);
                foundAll &= stored.isPresent();
                if (stored.isPresent() && merge(found, stored.get())) {
                    takenIn.add(found);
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
        copies.values().forEach(ledger::merge);
        if (conflicted.addAll(copies.keySet())) {
            changes.incrementAndGet();
        }
        return List.copyOf(copies.keySet());
    }

    /** Those that can be read. */
    public Map<Key, MergeableMeta> conflictedCopies() throws IOException {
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

    private boolean isOwnName(Key found) {
        return found.name().matches("(player|(part|kept)-[0-9a-f]+)\\.meta");
    }

    private synchronized void write() throws IOException {
        long writing = changes.get();
        if (writing != changesStored) {
            backend.reportingWrite(Write.Kind.META, backend.name(), this::encode, this::store);
            changesStored = writing;
            for (Key copy : List.copyOf(conflicted)) {
                Log.bestEffort("A copy of the meta is merged again at the next launch", () -> backend.delete(copy));
                conflicted.remove(copy);
            }
        }
    }

    private byte[] encode() throws IOException {
        return backend.codecs().seal(MetaFormat.encode(ledger));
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
            takenIn.add(MetaParts.replace(backend, prefix, encoded, takenIn));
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
            ledger.merge(MetaFormat.decode(backend.codecs().open(stored.bytes())));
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
