package dev.kagari.api.storage;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure of storage of a kind that a game can act on. Its message may name a backend or a file. */
public final class StorageException extends IOException {
    private static final long serialVersionUID = 1;
    /** What a file system needs beside a file's bytes. */
    private static final long LEAST_ROOM = 64 << 10;

    /** What went wrong. */
    public enum Kind {
        /** The store did not answer, or failed in a way that may pass. A write may still have landed. */
        UNREACHABLE,
        /** The store asks for fewer calls. */
        THROTTLED,
        /** There is no room left. */
        FULL,
        /** The player has not signed in, or the store no longer takes the credentials. */
        SIGN_IN_NEEDED,
        /** The store knows who calls, and does not allow this. */
        DENIED,
        /** Other writers kept changing the same save. */
        CONFLICT;

        /** The cause and the remedy, for the player. */
        public String forPlayer() {
            return switch (this) {
                case UNREACHABLE, THROTTLED -> "The storage for saves does not answer. Try again in a moment.";
                case FULL -> "The storage for saves is full. Delete a save or free some space.";
                case SIGN_IN_NEEDED -> "Sign in to reach your saves.";
                case DENIED -> "The storage for saves is blocked. Allow the game to use it.";
                case CONFLICT -> "Another copy of the game has just changed the saves. Look at them, and try again.";
            };
        }
    }

    private final Kind kind;

    public StorageException(Kind kind, String message) {
        this(kind, message, null);
    }

    public StorageException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** A failure on a local file, with a kind if its cause shows one. */
    public static IOException ofFile(String message, Throwable cause) {
        for (Throwable link = cause; link != null; link = link.getCause()) {
            String reason = link instanceof FileSystemException known ? known.getReason() : link.getMessage();
            if (link instanceof AccessDeniedException) {
                return new StorageException(Kind.DENIED, message, cause);
            }
            // A quota shows only in the system's words.
            if (reason != null && reason.matches("(?is).*(no space left|not enough space|quota exceeded).*")) {
                return new StorageException(Kind.FULL, message, cause);
            }
        }
        return new IOException(message, cause);
    }

    /** The same for a write of so many bytes into a folder. It tells a full disk in any language, by the room that is left. */
    public static IOException ofWrite(String message, Throwable cause, Path folder, long bytes) {
        IOException failure = ofFile(message, cause);
        return failure instanceof StorageException || roomIn(folder) >= bytes + LEAST_ROOM
                ? failure
                : new StorageException(Kind.FULL, message, cause);
    }

    /** As much as can be, if the disk does not say. */
    private static long roomIn(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (existing.getParent() != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        if (existing.getFileSystem().equals(FileSystems.getDefault())) {
            // Android refuses to give a file store.
            File file = existing.toFile();
            return file.getTotalSpace() == 0 ? Long.MAX_VALUE : file.getUsableSpace();
        }
        try {
            return Files.getFileStore(existing).getUsableSpace();
        } catch (IOException e) {
            return Long.MAX_VALUE;
        }
    }

    public Kind kind() {
        return kind;
    }

    /** The kind of a failure or of the first of its causes that has one. */
    public static Optional<Kind> kindOf(@Nullable Throwable failure) {
        if (failure instanceof StorageException known) {
            return Optional.of(known.kind);
        }
        return failure == null ? Optional.empty() : kindOf(failure.getCause());
    }

    /** What to tell the player of any failure of storage. */
    public static String forPlayer(IOException failure) {
        return kindOf(failure).map(Kind::forPlayer).orElse("The saves could not be read or written. Try again.");
    }
}
