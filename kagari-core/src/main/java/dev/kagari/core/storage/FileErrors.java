package dev.kagari.core.storage;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts trouble with a file that the user named into words. Java's own message is often just the path. */
public final class FileErrors {
    private FileErrors() {}

    public static String describe(String action, Path file, IOException failure) {
        String reason;
        if (failure instanceof NoSuchFileException) {
            reason = "there is no such file or folder";
        } else if (failure instanceof AccessDeniedException) {
            reason = "permission denied";
        } else {
            reason = failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
        }
        return String.format("Could not %s %s: %s. Check the path.", action, file, reason);
    }
}
