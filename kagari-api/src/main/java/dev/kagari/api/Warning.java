package dev.kagari.api;

import dev.kagari.api.storage.StorageException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Trouble that no call could throw.
 *
 * @param message for a log: it may name backends and files
 * @param cause how storage failed, if that is known
 */
public record Warning(Kind kind, String message, StorageException.@Nullable Kind cause) {
    public Warning(Kind kind, String message) {
        this(kind, message, null);
    }

    /** What to tell the player. Empty if only the game's makers need to know. */
    public Optional<String> forPlayer() {
        return PlayerWording.of(this);
    }

    /** What happened. */
    public enum Kind {
        /** An autosave is not stored yet. The next write tries again, and a flush reports it. */
        AUTOSAVE_FAILED,
        /** An autosave of a long game lacks its base. It is listed as unreadable, and the newest whole one takes its place. */
        AUTOSAVE_INCOMPLETE,
        /** Read flags and other meta could not be read or stored. Play goes on. */
        META_FAILED,
        /** A slot held a save that the player had not knowingly replaced. It is now an earlier save. */
        SET_ASIDE,
        /** The game failed to supply a picture, and the save has no thumbnail. */
        NO_THUMBNAIL,
        /** Replay on the very same story did not give what was saved. */
        NOT_DETERMINISTIC,
        /** A store of autosaves did not answer, so a newer save than those found may be there. */
        BRANCH_UNREACHABLE,
        /** The undo history is not stored yet. The next write tries again, and a flush reports it. */
        HISTORY_FAILED,
        /** In debug mode: elements changed without being marked. They are marked now. */
        DRIFT,
        /** Another engine's file could not hold something as it is. */
        INEXACT_EXPORT,
        /** The remote half of a synced backend is out of step. Play goes on, and it is tried again. */
        SYNC_FAILED,
        /** Two devices went different ways, and {@link Kagari#forks} has both saves. */
        FORKED,
        /** A slot was loaded, and another device's save for it has come since. */
        SAVE_ARRIVED,
        /** There were too many earlier saves, and one had to go that held progress of its own. */
        SAVE_DROPPED,
        /** The wiring has changed, and the saves could not be fetched from where they were. */
        STORE_LEFT,
        /** A migration names something that the story lacks, and so does nothing. */
        MIGRATION_UNUSED,
        /** A save in the background could not be stored, and is not tried again. */
        SAVE_FAILED,
        /** An old save file could not be taken over. The next launch tries again. */
        NOT_TAKEN_OVER
    }
}
