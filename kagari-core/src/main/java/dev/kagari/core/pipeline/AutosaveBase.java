package dev.kagari.core.pipeline;

import dev.kagari.api.storage.Write;
import dev.kagari.core.format.DeltaFormat;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Log;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The whole autosave on which the next ones of a long story build, so that each holds only what has changed. The whole one
 * before it stays as a spare, which loads if this one is lost. One thread at a time may use it.
 *
 * <p>Another device that shares the folder deletes a base once it has played on from it, and cannot know of changes that
 * have yet to arrive. So a launch builds only on a base that it has written, and leaves its last autosave whole.
 */
final class AutosaveBase {
    /** A smaller save takes no longer to write whole. */
    private static final int SMALLEST = 64 << 10;
    /** A new base is written once the differences since the last would have filled so many. */
    private static final int BASES_WORTH = 8;
    /** How often the base is read back, since damage to it would spoil every autosave until the next one. */
    private static final int SAVES_BETWEEN_CHECKS = 16;

    /** During a longer break the player may have played on from the base on another device. */
    private static final Duration LONGEST_BREAK = Duration.ofMinutes(5);

    private record Written(SaveKey key, Envelope envelope, DeltaFormat.Base content) {}

    private final AutosaveFolder folder;
    private @Nullable Written base;
    private @Nullable SaveKey spare;
    private volatile @Nullable SaveKey lastChanges;
    private int unchecked;
    private @Nullable OffsetDateTime lastPlayed;

    AutosaveBase(AutosaveFolder folder) {
        this.folder = folder;
    }

    EncodedAutosave encode(FullSave save, byte[] plain) throws IOException {
        boolean mayBeBase = save.body() instanceof SaveBody.Replay && plain.length >= SMALLEST;
        OffsetDateTime now = save.envelope().info().time();
        if (lastPlayed != null && Duration.between(lastPlayed, now).abs().compareTo(LONGEST_BREAK) > 0) {
            base = null;
        }
        lastPlayed = now;
        byte[] changes = mayBeBase ? differences(save.envelope(), plain) : null;
        return new EncodedAutosave(
                folder.backend().codecs().seal(changes == null ? plain : changes),
                mayBeBase ? new EncodedAutosave.Plain(save.envelope(), plain) : null,
                changes != null);
    }

    /** The keys that differences must keep; none if the base has gone from the folder. */
    List<SaveKey> keptAmong(List<SaveKey> keys) {
        if (base == null || !keys.contains(base.key)) {
            base = null;
            return List.of();
        }
        return spare != null && keys.contains(spare) ? List.of(base.key, spare) : List.of(base.key);
    }

    /** Whether a save must stay although no differences name it yet. */
    boolean isSpare(SaveKey key) {
        return base != null && key.equals(spare);
    }

    void wroteWhole(SaveKey key, EncodedAutosave.@Nullable Plain possibleBase) {
        Written before = base;
        base = null;
        spare = null;
        lastChanges = null;
        unchecked = 0;
        if (possibleBase != null) {
            Lineage lineage = possibleBase.envelope().lineage();
            base = written(key, possibleBase.envelope(), possibleBase.bytes());
            if (before != null && lineage.includes(before.envelope.lineage())) {
                spare = before.key;
            } else {
                Log.bestEffort("There is no spare until the next base", () -> findSpare(key, lineage));
            }
        }
    }

    void wroteChanges(SaveKey key) {
        lastChanges = key;
    }

    boolean endsInChanges() {
        return lastChanges != null;
    }

    /** Under the same key and with the same stamp, since it is the same save. The stored base may be gone or damaged. */
    void makeLastWhole(String branch) throws IOException {
        SaveKey key = lastChanges;
        Written known = base;
        BackendHandle backend = folder.backend();
        SaveImage changes = key == null ? null : folder.readStored(key.path()).orElse(null);
        if (key != null && known != null && changes != null && changes.content().isIncomplete()) {
            backend.reportingWrite(
                    Write.Kind.AUTOSAVE,
                    branch,
                    () -> whole(changes, known),
                    bytes -> backend.write(key.path(), bytes));
        }
        lastChanges = null;
    }

    private byte[] whole(SaveImage changes, Written known) throws IOException {
        try {
            return changes.onTopOf(known.content, folder.backend().codecs(), AutosaveFolder.STAMP_PLACE)
                    .stored();
        } catch (UnreadableException e) {
            throw new IOException(e);
        }
    }

    /** A deleted autosave may leave a tombstone under its key. */
    void noteDeleted(long id) {
        if (base != null && base.key.id() == id) {
            base = null;
        }
        if (spare != null && spare.id() == id) {
            spare = null;
        }
    }

    private byte @Nullable [] differences(Envelope save, byte[] plain) throws IOException {
        Written known = base;
        if (known == null
                || !save.lineage().includes(known.envelope.lineage())
                || save.lineage().id() == known.key.id()) {
            return null;
        } else if (!isIntact(known)) {
            base = null;
            return null;
        }
        try {
            byte[] differences = DeltaFormat.encode(plain, known.content);
            boolean isWorthIt = differences.length < plain.length / 2
                    && save.progressBeyond(known.envelope) * differences.length < (long) BASES_WORTH * plain.length;
            return isWorthIt ? differences : null;
        } catch (UnreadableException e) {
            throw new IOException(e);
        }
    }

    /** The newest whole autosave that led to the base, as an earlier launch has left it. */
    private void findSpare(SaveKey newest, Lineage lineage) throws IOException {
        for (SaveKey key : Lists.reverse(folder.keys())) {
            if (key.kind() == SaveKey.Kind.AUTO
                    && key.id() != newest.id()
                    && wholeAt(key)
                            .filter(found -> lineage.includes(found.lineage()))
                            .isPresent()) {
                spare = key;
                return;
            }
        }
    }

    private boolean isIntact(Written known) {
        if (++unchecked < SAVES_BETWEEN_CHECKS) {
            return true;
        }
        unchecked = 0;
        try {
            return wholeAt(known.key).isPresent();
        } catch (IOException e) {
            return false;
        }
    }

    private Optional<Envelope> wholeAt(SaveKey key) throws IOException {
        return folder.readStored(key.path()).flatMap(image -> image.content().envelopeIfReadable());
    }

    private static Written written(SaveKey key, Envelope envelope, byte[] plain) {
        try {
            return new Written(key, envelope, new DeltaFormat.Base(key.path().name(), plain));
        } catch (UnreadableException e) {
            throw new IllegalStateException("A save that was just made is not whole.", e);
        }
    }
}
