package dev.kagari.api.check;

import dev.kagari.api.Kagari;
import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A trial of old saves on a new version of a story. Immutable. It never writes to the saves, and the same check gives
 * the same report.
 *
 * @param oldStory to explore, making saves on the way
 * @param saves a folder of exported saves, or a data folder of files
 * @param start the seed of the exploration, how its games begin, the game's functions, and the migrations
 * @param typedArguments if not empty, the entry's arguments as they would be typed, in place of the start's
 * @param playthroughs the most that an exploration makes
 * @param acceptsCarried see {@link #acceptCarried}
 */
public record PatchCheck(
        Path newStory,
        @Nullable Path oldStory,
        @Nullable Path saves,
        Start start,
        List<String> typedArguments,
        int playthroughs,
        boolean acceptsCarried,
        Progress progress) {
    /** Hears how far a check has come, on one thread at a time. */
    @FunctionalInterface
    public interface Progress {
        void reached(int done, int total);
    }

    public PatchCheck {
        typedArguments = List.copyOf(typedArguments);
        if (playthroughs < 1) {
            throw new IllegalArgumentException("A check cannot make " + playthroughs + " playthroughs. Use 1 or more.");
        }
    }

    /** Give it {@link #from} or {@link #saves(Path)} as well. */
    public static PatchCheck of(Path newStory) {
        return new PatchCheck(newStory, null, null, Start.seeded(1), List.of(), 1000, false, (done, total) -> {});
    }

    public PatchCheck from(Path old) {
        return new PatchCheck(newStory, old, saves, start, typedArguments, playthroughs, acceptsCarried, progress);
    }

    public PatchCheck saves(Path folder) {
        return new PatchCheck(
                newStory, oldStory, folder, start, typedArguments, playthroughs, acceptsCarried, progress);
    }

    public PatchCheck start(Start other) {
        return new PatchCheck(newStory, oldStory, saves, other, typedArguments, playthroughs, acceptsCarried, progress);
    }

    public PatchCheck migrations(Migrations migrations) {
        return start(start.withMigrations(migrations));
    }

    public PatchCheck typedArguments(List<String> arguments) {
        return new PatchCheck(newStory, oldStory, saves, start, arguments, playthroughs, acceptsCarried, progress);
    }

    public PatchCheck playthroughs(int most) {
        return new PatchCheck(newStory, oldStory, saves, start, typedArguments, most, acceptsCarried, progress);
    }

    /** Lets the check pass although some saves must be carried, as long as every one loads. */
    public PatchCheck acceptCarried() {
        return new PatchCheck(newStory, oldStory, saves, start, typedArguments, playthroughs, true, progress);
    }

    public PatchCheck onProgress(Progress listener) {
        return new PatchCheck(newStory, oldStory, saves, start, typedArguments, playthroughs, acceptsCarried, listener);
    }

    /** Runs it with no plugins and no codecs. See {@link Kagari.Builder#checkPatch}. */
    public CheckReport run() throws IOException {
        return Kagari.builder().checkPatch(this);
    }
}
