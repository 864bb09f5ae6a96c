package dev.kagari.core.doctor;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.check.Finding;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.DeltaFormat;
import dev.kagari.core.format.MetaFormat;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.StepsFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.player.MetaStore;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Log;
import java.io.IOException;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Consumer;

/** The part of one backend in which a wiring keeps one kind of thing for one player. */
public record StoreArea(BackendHandle backend, Key prefix) {
    /** Reads every value whole. Counts those that are valid, and says what is wrong with the others. */
    int verify(Consumer<Finding> findings) {
        int readable = 0;
        try {
            for (Key key : backend.list(prefix).stream()
                    .sorted(Comparator.comparing(Key::path))
                    .collect(toImmutableList())) {
                try {
                    readable += isReadable(key) ? 1 : 0;
                } catch (UnreadableException e) {
                    findings.accept(new Finding(
                            Finding.Kind.UNREADABLE,
                            backend.name(),
                            key.path(),
                            e.problem().describe() + adviceOn(key)));
                }
            }
        } catch (IOException e) {
            findings.accept(failure(e));
        }
        return readable;
    }

    /** Replaces what is damaged here with the other half's copy. A manual slot is left to syncing, since it changes. */
    void repairFrom(StoreArea other, Consumer<Finding> findings) {
        try {
            for (Key key : backend.list(prefix)) {
                boolean isFixed = SaveKey.parse(key).isPresent() || key.name().endsWith(".steps");
                Optional<Stored> spare =
                        isFixed && isDamaged(key) && !other.isDamaged(key) ? other.backend.read(key) : Optional.empty();
                if (spare.isPresent()) {
                    backend.write(key, spare.get().bytes());
                    String detail = "It was damaged, and is now a copy from \"" + other.backend.name() + "\".";
                    findings.accept(new Finding(Finding.Kind.REPAIRED, backend.name(), key.path(), detail));
                }
            }
        } catch (IOException e) {
            Log.debug("A half is unreachable, which verifying will report", e);
        }
    }

    void clearDebris(Consumer<Finding> findings) {
        try {
            for (String debris : backend.clearDebris(prefix)) {
                findings.accept(
                        new Finding(Finding.Kind.CLEARED, backend.name(), debris, "A write was cut short here."));
            }
        } catch (IOException e) {
            findings.accept(failure(e));
        }
    }

    private static String adviceOn(Key key) {
        return SaveKey.parse(key)
                        .filter(name -> name.kind() == SaveKey.Kind.KEPT)
                        .isPresent()
                ? " It has been set aside as an earlier save, and stays until the player deletes it."
                : "";
    }

    private boolean isDamaged(Key key) throws IOException {
        try {
            isReadable(key);
            return false;
        } catch (UnreadableException e) {
            return e.isDamage();
        }
    }

    /** False for what is gone or is none of Kagari's, and for meta that is kept because it could not be read. */
    private boolean isReadable(Key key) throws IOException, UnreadableException {
        String name = key.name();
        boolean isKagaris = PlayerKeys.isStoredName(key) && !MetaStore.isKept(key);
        Optional<Stored> stored = isKagaris ? backend.read(key) : Optional.empty();
        if (stored.isEmpty()) {
            return false;
        }
        byte[] plain = backend.codecs().open(stored.get().bytes());
        if (name.endsWith(".meta")) {
            MetaFormat.decode(plain);
        } else if (name.endsWith(".steps")) {
            StepsFormat.check(plain);
        } else if (DeltaFormat.baseNameIn(plain).isPresent()) {
            AutosaveFolder.completed(backend, key, stored.get().bytes()).decode();
        } else {
            SaveFormat.decodeUnlessDeleted(plain);
        }
        return true;
    }

    private Finding failure(IOException e) {
        return new Finding(Finding.Kind.FAILED, backend.name(), prefix.path(), String.valueOf(e.getMessage()));
    }
}
