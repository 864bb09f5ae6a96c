package dev.kagari.acceptance.generated;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What one save came to.
 *
 * @param step the saved step, counting from 0
 * @param owed whether the save should have come back: in ink if its place exists, in a script if its path is untouched
 */
record Finding(long seed, Patch patch, int step, Save save, Verdict verdict, boolean owed) {
    Outcome outcome() {
        return verdict.outcome();
    }

    boolean isFailure() {
        return outcome().isWrong() || (owed && !outcome().isBack());
    }

    String describe() {
        return "seed %s, step %s: %s: %s\n    saved at %s\n    %s"
                .formatted(seed, step, outcome(), verdict.why(), save.moment(), String.join("\n    ", patch.edits()));
    }

    /** Writes both stories, the moves and the fault into a folder of the seed's own. */
    void keep(Path folder, Language language, String label) throws IOException {
        Path own = folder.resolve("seed-" + seed);
        language.write(patch.before().plot, own.resolve("old"));
        language.write(patch.after().plot, own.resolve("new"));
        Files.writeString(
                own.resolve("%s-step-%s.txt".formatted(label.replace(' ', '-'), step)),
                describe() + "\n\nFrom Start.seeded(" + seed + "):\n" + save.transcript());
    }
}
