package dev.kagari.importers.twine;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.api.state.ForeignSave;
import dev.kagari.api.state.Importer;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the saves of one file, so that one which is unreadable does not hide the others. */
final class FoundSaves {
    private static final int MOST_NAMED = 10;

    /** Reads one save, and may add notes on it. */
    @FunctionalInterface
    interface Reading {
        ForeignSave read(Consumer<String> notes) throws IOException;
    }

    private final List<Importer.Found> found = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private @Nullable IOException firstFailure;
    private int failures;

    static List<Importer.Found> only(Reading reading) throws IOException {
        return List.of(found("save", reading));
    }

    void read(String label, Reading reading) {
        try {
            found.add(found(label, reading));
        } catch (IOException e) {
            failed(label, e);
        }
    }

    void failed(String label, IOException failure) {
        if (++failures <= MOST_NAMED) {
            notes.add(String.format("The file's %s cannot be read and is left out: %s.", label, failure.getMessage()));
        }
        if (firstFailure == null) {
            firstFailure = within(label, failure);
        }
    }

    /** Stories that are opened from disk can share one storage, whatever their format. */
    void noteIfAlso(Value.Fields storage, TwineFileKind other, String engine) {
        if (storage.values().keySet().stream().anyMatch(key -> TwineFileKind.ofStorageKey(key) == other)) {
            notes.add(String.format(
                    "The file also holds %s's saves. To import those, put their keys in a file of their own.", engine));
        }
    }

    List<Importer.Found> all() throws IOException {
        if (found.isEmpty()) {
            throw firstFailure != null ? firstFailure : new IOException("it holds no saves");
        }
        Stream<String> more = failures > MOST_NAMED
                ? Stream.of(String.format("Another %s of the file's saves cannot be read.", failures - MOST_NAMED))
                : Stream.empty();
        List<String> ofFile = Stream.concat(notes.stream(), more).collect(toImmutableList());
        return found.stream()
                .map(one -> new Importer.Found(
                        one.label(),
                        one.save(),
                        Stream.concat(one.notes().stream(), ofFile.stream()).collect(toImmutableList())))
                .collect(toImmutableList());
    }

    /** The same failure with its place. A limit stays a limit. */
    static IOException within(String place, IOException failure) {
        String message = "in " + place + ", " + failure.getMessage();
        return failure instanceof Limits.Exceeded ? new Limits.Exceeded(message) : new IOException(message, failure);
    }

    private static Importer.Found found(String label, Reading reading) throws IOException {
        var notes = new ArrayList<String>();
        ForeignSave save = reading.read(notes::add);
        return new Importer.Found(label, save, List.copyOf(notes));
    }
}
