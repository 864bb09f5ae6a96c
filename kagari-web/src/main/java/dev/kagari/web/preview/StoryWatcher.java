package dev.kagari.web.preview;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Migrations;
import dev.kagari.api.StoryException;
import dev.kagari.api.WiringException;
import dev.kagari.api.preview.Studio;
import dev.kagari.api.story.Story;
import dev.kagari.web.Serving;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the story again whenever its files change. Thread-safe. */
public final class StoryWatcher implements Closeable {
    /** Some systems report changes late and network drives not at all, so the files are also looked at this often. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    /**
     * The story as it is now written.
     *
     * @param story the last version that was valid, if there has been one
     * @param error what is wrong with the files now, if anything
     */
    record Draft(
            @Nullable Story story,
            Migrations migrations,
            @Nullable String error) {}

    private final Studio studio;
    private final Serving serving;
    private final Path folder;
    private final String extension;
    private final WatchService changes;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile Draft current = new Draft(null, Migrations.NONE, null);

    public StoryWatcher(Studio studio, Serving serving) throws IOException {
        this.studio = studio;
        this.serving = serving;
        Path file = serving.story();
        folder = requireNonNull(file.toAbsolutePath().getParent());
        extension = file.toString().replaceFirst("(?s).*\\.", ".");
        changes = folder.getFileSystem().newWatchService();
        folder.register(
                changes,
                StandardWatchEventKinds.ENTRY_CREATE,
                StandardWatchEventKinds.ENTRY_MODIFY,
                StandardWatchEventKinds.ENTRY_DELETE);
        read().ifPresent(this::fail);
        var watcher = new Thread(this::watch, "kagari-drafts");
        watcher.setDaemon(true);
        watcher.start();
    }

    Draft current() {
        return current;
    }

    /** The listener runs at each change, and at each poll besides. */
    void listen(Runnable listener) {
        listeners.add(listener);
    }

    void stopListening(Runnable listener) {
        listeners.remove(listener);
    }

    @Override
    public void close() throws IOException {
        changes.close();
    }

    private void watch() {
        Map<Path, List<Long>> stamps = Map.of();
        String error = null;
        try {
            while (true) {
                WatchKey event = changes.poll(POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
                boolean touched = event != null && touchesTheStory(event);
                Map<Path, List<Long>> now = stamps();
                if (touched || !now.equals(stamps)) {
                    stamps = now;
                    error = read().orElse(null);
                } else if (event == null && error != null) {
                    // Only now, since an editor may have been halfway through writing the file.
                    fail(error);
                }
                listeners.forEach(Runnable::run);
            }
        } catch (ClosedWatchServiceException | InterruptedException closed) {
            listeners.clear();
        }
    }

    /** Returns what is wrong with the story, if it could not be read. */
    private Optional<String> read() {
        try {
            Story story = studio.readStory(serving.story());
            Story before = current.story();
            current = new Draft(
                    before != null && story.hash().equals(before.hash()) ? before : story,
                    serving.start().apply(story).migrations(),
                    null);
            return Optional.empty();
        } catch (StoryException | WiringException | IllegalArgumentException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            return Optional.of("This is a fault in the story's engine: " + e);
        }
    }

    private void fail(String error) {
        current = new Draft(current.story(), current.migrations(), error);
    }

    private boolean touchesTheStory(WatchKey event) {
        boolean touched = event.pollEvents().stream()
                .anyMatch(change -> String.valueOf(change.context()).endsWith(extension));
        event.reset();
        return touched;
    }

    /** A script's modules are beside its first file. */
    private Map<Path, List<Long>> stamps() {
        var stamps = new HashMap<Path, List<Long>>();
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(folder, other -> other.toString().endsWith(extension))) {
            Consumer<Path> stamp = source -> stamps.put(
                    source,
                    List.of(source.toFile().lastModified(), source.toFile().length()));
            files.forEach(stamp);
            serving.alsoWatched().forEach(stamp);
        } catch (IOException | DirectoryIteratorException e) {
            // Reading the story will say what has become of its folder.
            stamps.clear();
        }
        return stamps;
    }
}
