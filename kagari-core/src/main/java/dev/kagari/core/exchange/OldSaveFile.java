package dev.kagari.core.exchange;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.ImportResult;
import dev.kagari.api.Settings;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.OldSaveReader;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.storage.Listeners;
import dev.kagari.core.util.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file that the game may have written before it used Kagari. It is taken over once on each device, so that a save which the
 * player deletes does not come back, and not at all if another device has taken over the same content.
 *
 * @param reader null for Kagari's own importers
 */
public record OldSaveFile(Path file, Slot slot, @Nullable OldSaveReader reader) {
    /** Throws only for a slot that does not exist. */
    public void takeOver(ImportExport exchange, Settings taken, Supplier<Settings> takenHere, Listeners listeners) {
        String place = Sha256.of(slot + " " + name());
        try {
            if (Files.notExists(file) || takenHere.get().all().containsKey(place)) {
                return;
            }
            byte[] bytes = SaveFiles.read(file);
            String id = Sha256.of(name() + " " + Sha256.of(bytes));
            if (!taken.all().containsKey(id)) {
                store(exchange, bytes);
                taken.set(id, Value.of(true));
                taken.flush();
            }
            takenHere.get().set(place, Value.of(true));
            takenHere.get().flush();
        } catch (IOException | UnreadableException e) {
            listeners.warn(
                    Warning.Kind.NOT_TAKEN_OVER,
                    String.format("The old save %s was not taken over, and stays as it is. %s", file, e.getMessage()));
        }
    }

    private void store(ImportExport exchange, byte[] bytes) throws IOException {
        Moment moment = reader == null ? null : read(reader, bytes);
        OffsetDateTime time = Files.getLastModifiedTime(file).toInstant().atOffset(ZoneOffset.UTC);
        int saves = 1;
        for (int pick = 0, spare = 0; pick < saves; ) {
            Slot target = spare == 0 ? slot : Slot.named(name() + (spare == 1 ? "" : " " + spare));
            ImportResult result = moment != null
                    ? exchange.importMoment(moment, time, target)
                    : exchange.importSave(file, target, false, saves > 1 ? pick : null, true);
            if (result instanceof ImportResult.Unreadable unreadable) {
                throw new IOException(unreadable.problem().describe());
            } else if (result instanceof ImportResult.Several several) {
                saves = several.saves().size();
            } else {
                pick += result instanceof ImportResult.Imported ? 1 : 0;
                spare++;
            }
        }
    }

    private String name() {
        return String.valueOf(file.getFileName());
    }

    private static Moment read(OldSaveReader reader, byte[] bytes) throws IOException {
        try {
            return requireNonNull(reader.read(bytes), "it returned null");
        } catch (RuntimeException e) {
            throw new IOException("The game's reader failed: " + e, e);
        }
    }
}
