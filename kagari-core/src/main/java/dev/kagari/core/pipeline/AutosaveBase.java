package dev.kagari.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.kagari.core.format.DeltaFormat;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.storage.Log;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The whole autosave on which the next ones of a long story build, so that each holds only what has changed. The base before
 * it stays as a spare, which loads if this one is lost. One thread at a time may use it.
 */
final class AutosaveBase {
    /** A smaller save takes no longer to write whole. */
    private static final int SMALLEST = 64 << 10;
    /** A new base is written once the differences since the last would have filled so many. */
    private static final int BASES_WORTH = 8;
    /** How often the base is read back, since damage to it would spoil every autosave until the next one. */
    private static final int SAVES_BETWEEN_CHECKS = 16;

    /** A save on its way: whole, and perhaps as the differences from the base, which have been through the codecs. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Draft(Envelope envelope, byte[] plain, boolean mayBeBase, byte @Nullable [] differences) {}

    private record Written(SaveKey key, Envelope envelope, DeltaFormat.Base content) {}

    private final AutosaveFolder folder;
    private @Nullable Written base;
    private @Nullable SaveKey spare;
    private boolean hasLooked;
    private int unchecked;

    AutosaveBase(AutosaveFolder folder) {
        this.folder = folder;
    }

    Draft draft(FullSave save, byte[] plain) throws IOException {
        boolean mayBeBase = save.body() instanceof SaveBody.Replay && plain.length >= SMALLEST;
        return new Draft(save.envelope(), plain, mayBeBase, mayBeBase ? differences(save.envelope(), plain) : null);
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

    void wroteWhole(SaveKey key, Draft draft) {
        spare = base != null && draft.mayBeBase && draft.envelope.lineage().includes(base.envelope.lineage())
                ? base.key
                : null;
        base = draft.mayBeBase ? written(key, draft.envelope, draft.plain) : null;
        unchecked = 0;
    }

    void forget() {
        base = null;
        spare = null;
    }

    private byte @Nullable [] differences(Envelope save, byte[] plain) throws IOException {
        if (!hasLooked) {
            hasLooked = true;
            Log.bestEffort("The first autosave is written whole", () -> findInFolder(save));
        }
        Written known = base;
        if (known == null
                || !save.lineage().includes(known.envelope.lineage())
                || save.lineage().id() == known.key.id()
                || !isIntact(known)) {
            return null;
        }
        try {
            byte[] differences = DeltaFormat.encode(plain, known.content);
            boolean isWorthIt = differences.length < plain.length / 2
                    && save.progressBeyond(known.envelope) * differences.length < (long) BASES_WORTH * plain.length;
            return isWorthIt ? folder.backend().codecs().seal(differences) : null;
        } catch (UnreadableException e) {
            throw new IOException(e);
        }
    }

    /** Goes on with the base of an earlier launch. */
    private void findInFolder(Envelope save) throws IOException {
        List<SaveKey> keys = folder.keys();
        for (SaveKey key : Lists.reverse(keys)) {
            // A sync's copy of differences is whole here, but not on the device that wrote them.
            if (key.kind() == SaveKey.Kind.AUTO && !key.buildsOnAnother() && base == null) {
                base = read(key)
                        .filter(found -> save.lineage().includes(found.envelope.lineage()))
                        .orElse(null);
            } else if (base != null
                    && keys.stream()
                            .anyMatch(newer -> newer.keeps(key.id())
                                    && newer.keeps(requireNonNull(base).key.id()))) {
                spare = key;
            }
        }
    }

    private boolean isIntact(Written known) {
        if (++unchecked < SAVES_BETWEEN_CHECKS) {
            return true;
        }
        unchecked = 0;
        try {
            return read(known.key).isPresent();
        } catch (IOException e) {
            return false;
        }
    }

    private Optional<Written> read(SaveKey key) throws IOException {
        Optional<SaveImage> image =
                folder.readStored(key.path()).filter(found -> found.content() instanceof Content.Valid);
        try {
            return image.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            written(key, image.get().envelope(), image.get().plain()));
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }

    private static Written written(SaveKey key, Envelope envelope, byte[] plain) {
        try {
            return new Written(key, envelope, new DeltaFormat.Base(key.path().name(), plain));
        } catch (UnreadableException e) {
            throw new IllegalStateException("A save that was just made or read is not whole.", e);
        }
    }
}
