package dev.kagari.backends.gdrive;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The last listing of the whole folder. For a few seconds it stands in for one search by each name, which could lag
 * further behind than it does. Thread-safe.
 */
final class RecentListing {
    private static final Duration FRESH = Duration.ofSeconds(10);

    private final Supplier<Duration> elapsed;
    private final Set<String> asked = new HashSet<>();
    private List<DriveFile> files = List.of();
    private @Nullable Duration taken;

    RecentListing(Supplier<Duration> elapsed) {
        this.elapsed = elapsed;
    }

    synchronized void replace(List<DriveFile> all) {
        files = all;
        taken = elapsed.get();
        asked.clear();
    }

    /** The files of a name, or nothing if a search is needed. */
    synchronized Optional<List<DriveFile>> take(String name) {
        return taken != null && elapsed.get().minus(taken).compareTo(FRESH) < 0 && asked.add(name)
                ? Optional.of(
                        files.stream().filter(file -> file.name().equals(name)).toList())
                : Optional.empty();
    }
}
