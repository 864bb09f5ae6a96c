package dev.kagari.torture.disk;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Random;

/**
 * What Windows forbids: opening a folder, replacing or deleting an open file, and the names of devices. It folds case, and
 * a virus scanner holds half of the files that have just been closed or renamed, through the next few calls on them.
 */
final class WindowsRules {
    private final IdentityHashMap<Node, Integer> handles = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Integer> scans = new IdentityHashMap<>();
    private final Random random;
    int refusals;

    WindowsRules(long seed) {
        random = new Random(seed);
    }

    static String nameOf(Path path) throws IOException {
        String name = path.getFileName().toString().toLowerCase(Locale.ROOT);
        if (name.matches("(con|prn|aux|nul|com[0-9]|lpt[0-9])(\\..*)?|.*[. ]|.*[<>:\"|?*].*")) {
            throw new FileSystemException(path.toString(), null, "Unzulässige Funktion");
        }
        return name;
    }

    void open(Node node, Path path) throws IOException {
        if (node instanceof Node.Folder) {
            throw new AccessDeniedException(path.toString());
        }
        requireUnscanned(node, path);
        handles.merge(node, 1, Integer::sum);
    }

    void close(Node node) {
        handles.merge(node, -1, Integer::sum);
        offerToScanner(node);
    }

    void offerToScanner(Node node) {
        scans.put(node, random.nextBoolean() ? 0 : 1 + random.nextInt(2));
    }

    void requireClosed(Node node, Path path) throws IOException {
        requireUnscanned(node, path);
        if (handles.getOrDefault(node, 0) > 0) {
            throw new AccessDeniedException(path.toString());
        }
    }

    private void requireUnscanned(Node node, Path path) throws IOException {
        if (scans.getOrDefault(node, 0) > 0) {
            scans.merge(node, -1, Integer::sum);
            refusals++;
            throw new FileSystemException(path.toString(), null, "Die Datei wird von einem anderen Prozess verwendet");
        }
    }
}
