package dev.kagari.backends.local;

import dev.kagari.api.storage.Key;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Windows takes some names for devices, with any extension. Such a segment of a key gets an underscore, as no key has. */
final class WindowsNames {
    private static final Pattern DEVICE = Pattern.compile("(con|prn|aux|nul|com[0-9]|lpt[0-9])(\\..*)?");

    private WindowsNames() {}

    static boolean applyTo(Path path) {
        return path.getFileSystem().getSeparator().equals("\\");
    }

    static Path resolve(Path root, Key key) {
        if (!applyTo(root)) {
            return root.resolve(key.path());
        }
        Path path = root;
        for (String segment : key.path().split("/", -1)) {
            path = path.resolve(DEVICE.matcher(segment).matches() ? "_" + segment : segment);
        }
        return path;
    }

    /** A file's name, without such an underscore. */
    static String nameOf(Path file) {
        String name = file.getFileName().toString();
        return name.startsWith("_")
                        && applyTo(file)
                        && DEVICE.matcher(name.substring(1)).matches()
                ? name.substring(1)
                : name;
    }
}
