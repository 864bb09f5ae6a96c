package dev.kagari.backends.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.storage.Key;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Keys for the files that other programs have named. */
final class FileAliases {
    private static final String SUFFIX = ".alias";
    private static final int LONGEST_STEM = 100;
    private static final Pattern TEMPORARY =
            Pattern.compile("(?is)[.~].*|.*\\.(tmp|part|partial|crdownload|download|!sync)");

    private static final Set<String> OF_THE_SYSTEM = Set.of("steam_autocloud.vdf", "desktop.ini", "thumbs.db");

    private FileAliases() {}

    /** Whether Steam or Windows puts it into any folder that it looks after. */
    static boolean isOfTheSystem(Path file) {
        return OF_THE_SYSTEM.contains(file.getFileName().toString().toLowerCase(Locale.ROOT));
    }

    /** Whether its name says that it is hidden, or still being written. */
    static boolean isTemporary(Path file) {
        return TEMPORARY.matcher(file.getFileName().toString()).matches();
    }

    static boolean isAlias(String segment) {
        return segment.endsWith(SUFFIX);
    }

    /** The file's name if that is a key's segment, and otherwise its alias. */
    static String segmentOf(Path file) {
        String name = WindowsNames.nameOf(file);
        if (Key.isSegment(name) && !isAlias(name)) {
            return name;
        }
        String stem =
                name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9.]+", "-").replaceFirst("^[.-]+", "");
        // Of the URI, which keeps apart names that the system's encoding cannot show.
        String hash = UUID.nameUUIDFromBytes(file.toUri().toString().getBytes(UTF_8))
                .toString()
                .substring(0, 13);
        return (stem.isEmpty() ? "" : stem.substring(0, Math.min(stem.length(), LONGEST_STEM)) + ".") + hash + SUFFIX;
    }
}
