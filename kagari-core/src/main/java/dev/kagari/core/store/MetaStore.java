package dev.kagari.core.store;

import com.google.common.hash.Hashing;
import dev.kagari.api.Divergence;
import dev.kagari.api.Meta;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Step;
import dev.kagari.core.format.MetaFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Ids;
import dev.kagari.core.save.Ledger;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Read flags, the seen set and counters: changed in memory, and merged with what is stored at each write. */
public final class MetaStore {
    private final Backend backend;
    private final Key prefix;
    private final Key key;
    private final Consumer<Warning> warnings;
    private final Ledger ledger = new Ledger();
    private final AtomicLong changes = new AtomicLong();

    // Each process counts for itself, so that writing a total again, after a write that may have landed, adds nothing.
    private final String writer = HexFormat.of().toHexDigits(Ids.next());

    private volatile long changesStored;
    private Revision revision = Revision.ABSENT;
    private boolean damageReported;

    public MetaStore(Backend backend, Namespace namespace, Consumer<Warning> warnings) {
        this.backend = backend;
        this.prefix = namespace.meta();
        this.key = prefix.child("player.meta");
        this.warnings = warnings;
    }

    /** Marks a line as read, and says whether it already was. */
    public boolean visit(Step.Line line) {
        boolean fresh = ledger.read().add(Ledger.flagOf(line));
        if (fresh) {
            changes.incrementAndGet();
        }
        return !fresh;
    }

    public boolean isRead(Step.Line line) {
        return ledger.read().contains(Ledger.flagOf(line));
    }

    public void apply(Effect effect) {
        if (effect instanceof Effect.Add add) {
            ledger.add(writer, add.counter(), add.amount());
            changes.incrementAndGet();
        } else if (effect instanceof Effect.Mark mark && ledger.seen().add(mark.name())) {
            changes.incrementAndGet();
        }
    }

    public Meta meta() {
        return ledger.toMeta();
    }

    boolean hasChanges() {
        return changes.get() != changesStored;
    }

    /** Takes in what is stored. Files that an older version had to set aside count too, if this one can read them. */
    synchronized void load() throws IOException {
        for (Key found : backend.list(prefix)) {
            Optional<Stored> stored = backend.read(found);
            if (stored.isPresent() && merge(found, stored.get()) && found.equals(key)) {
                revision = stored.get().revision();
            }
        }
    }

    synchronized void write() throws IOException {
        long writing = changes.get();
        if (writing == changesStored) {
            return;
        }
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            if (backend.write(key, MetaFormat.encode(ledger), revision) instanceof WriteResult.Written written) {
                revision = written.revision();
                changesStored = writing;
                return;
            }
            Optional<Stored> other = backend.read(key);
            if (other.isPresent() && !merge(key, other.get())) {
                byte[] bytes = other.get().bytes();
                backend.write(prefix.child("kept-" + Hashing.sha256().hashBytes(bytes) + ".meta"), bytes);
            }
            revision = other.map(Stored::revision).orElse(Revision.ABSENT);
        }
        throw Contention.at(key);
    }

    private boolean merge(Key from, Stored stored) {
        try {
            ledger.merge(MetaFormat.decode(stored.bytes()));
            return true;
        } catch (UnreadableException e) {
            if (from.equals(key) && !damageReported) {
                damageReported = true;
                boolean newer = e.problem().reason() == Divergence.Unreadable.Reason.NEWER_VERSION;
                warnings.accept(new Warning(
                        Warning.Kind.META_FAILED,
                        "The meta file, which records what you have read and seen, is %s (%s). It is kept, and a new one begins. Your saves are not affected."
                                .formatted(
                                        newer ? "from a newer version" : "damaged",
                                        e.problem().detail())));
            }
            return false;
        }
    }
}
