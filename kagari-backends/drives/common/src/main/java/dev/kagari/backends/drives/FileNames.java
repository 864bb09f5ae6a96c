package dev.kagari.backends.drives;

import dev.kagari.api.storage.Key;
import dev.kagari.backends.remote.RemoteService;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/**
 * Keeps every key as a file in one flat folder. So there is no parent to create in a race, no folder that a delete
 * could take whole, and one listing in place of one for each level.
 */
public final class FileNames {
    private static final String SEPARATOR = "~";
    /** Keeps clear of the names that drives reserve, such as con and desktop.ini. */
    private static final String MARK = "k" + SEPARATOR;

    private static final int LONGEST = 255;

    private FileNames() {}

    public static String of(Key key) throws IOException {
        // OneDrive refuses _vti_ anywhere in a name. No key has an equals sign.
        String name = MARK + key.path().replace("/", SEPARATOR).replace("_vti_", "=vti=");
        if (name.length() > LONGEST) {
            throw new IOException("A drive takes keys of up to %s characters, and %s is longer. Use a shorter name."
                    .formatted(LONGEST - MARK.length(), key));
        }
        return name;
    }

    /** Nothing for a file that the player or another program put there. */
    public static Optional<Key> keyOf(String name) {
        return name.startsWith(MARK)
                ? RemoteService.keyAt(
                        name.substring(MARK.length()).replace("=vti=", "_vti_").replace(SEPARATOR, "/"))
                : Optional.empty();
    }

    /** For a drive that folds case, and so may give a name back in another. */
    public static Optional<Key> keyOfAnyCase(String name) {
        return keyOf(name.toLowerCase(Locale.ROOT));
    }
}
