package dev.kagari.web.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The pictures and sounds under a story's folder, and nothing else that is there or that a link there leads to. */
public final class MediaFolder {
    public static final String PATH = "/media";
    private static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry("png", "image/png"),
            Map.entry("jpg", "image/jpeg"),
            Map.entry("jpeg", "image/jpeg"),
            Map.entry("gif", "image/gif"),
            Map.entry("webp", "image/webp"),
            Map.entry("avif", "image/avif"),
            Map.entry("svg", "image/svg+xml"),
            Map.entry("ogg", "audio/ogg"),
            Map.entry("opus", "audio/ogg"),
            Map.entry("mp3", "audio/mpeg"),
            Map.entry("m4a", "audio/mp4"),
            Map.entry("wav", "audio/wav"),
            Map.entry("flac", "audio/flac"));

    /** A file that may be served. Its stamp changes when it does. */
    public record Medium(Path file, String type, long size, String stamp) {}

    private final Path folder;

    public MediaFolder(Path story) throws IOException {
        folder = requireNonNull(story.toAbsolutePath().getParent()).toRealPath();
    }

    public Optional<Medium> find(String name) {
        try {
            Path named = folder.resolve(name).normalize();
            if (!named.startsWith(folder)) {
                return Optional.empty();
            }
            Path file = named.toRealPath();
            String path = file.toString();
            String type = TYPES.get(path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            if (type == null
                    || !facts.isRegularFile()
                    || facts.size() == 0
                    || !file.startsWith(folder)
                    || isHidden(file)) {
                return Optional.empty();
            }
            return Optional.of(new Medium(
                    file, type, facts.size(), facts.lastModifiedTime().toMillis() + "-" + facts.size()));
        } catch (IOException | InvalidPathException notThere) {
            return Optional.empty();
        }
    }

    /** Where the page finds a file. The address changes with the file, so a browser can keep what it has fetched. */
    Optional<String> addressOf(String name) {
        return find(name).map(medium -> PATH + "?name=" + URLEncoder.encode(name, UTF_8) + "&stamp=" + medium.stamp());
    }

    private boolean isHidden(Path file) {
        for (Path part : folder.relativize(file)) {
            if (part.toString().startsWith(".")) {
                return true;
            }
        }
        return false;
    }
}
