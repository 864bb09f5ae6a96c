package dev.kagari.acceptance.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Loads saves of generated stories on generated patches, where the truth is known, and prints a table.
 *
 * <p>{@code -Dkagari.seed=N} sets the first seed and {@code -Dkagari.stories=N} the count. {@code -Dkagari.keep=DIR}
 * writes the stories and moves of each failure there. {@code -Dkagari.carry=true} or {@code false} overrides the
 * default wiring.
 */
class GeneratedPatchesTest {
    private static final long FIRST_SEED = Long.getLong("kagari.seed", 1);
    private static final int STORIES = Integer.getInteger("kagari.stories", 150);

    @TempDir
    Path folder;

    @Test
    void inkSavesComeBackAsTheyWere() throws Exception {
        var loads = new Tally("ink load");
        var recoveries = new Tally("ink recover");
        var baseline = new Tally("ink's own saves");
        for (long seed = FIRST_SEED; seed < FIRST_SEED + STORIES; seed++) {
            try (var trial = new Trial(seed, Patch.generate(seed), Language.INK, folder)) {
                run(trial, Language.INK, loads, recoveries);
                trial.loadWithInkAlone().forEach(baseline::add);
            }
        }
        print(loads, recoveries);
        System.out.println(baseline);

        assertNothingWrong(loads, recoveries);
        assertThat(loads.percentBack())
                .as("percentage back, of the saves whose place still exists")
                .isGreaterThanOrEqualTo(97);
    }

    @Test
    void scriptSavesComeBackAsTheyWereOrDiverge() throws IOException {
        var loads = new Tally("script load");
        var recoveries = new Tally("script recover");
        for (long seed = FIRST_SEED; seed < FIRST_SEED + STORIES; seed++) {
            try (var trial = new Trial(seed, Patch.generate(seed), Language.SCRIPT, folder)) {
                run(trial, Language.SCRIPT, loads, recoveries);
            }
        }
        print(loads, recoveries);

        assertNothingWrong(loads, recoveries);
        assertThat(loads.percentBack())
                .as("percentage back, of the saves whose path is untouched")
                .isGreaterThanOrEqualTo(99);
    }

    private static void run(Trial trial, Language language, Tally loads, Tally recoveries) throws IOException {
        for (Finding finding : trial.load(Trial.Loader.DEFAULT)) {
            note(finding, language, loads);
            // Where replay arrives, a recovery has nothing to ask.
            if (finding.outcome() != Outcome.EXACT && finding.outcome() != Outcome.APPROXIMATE) {
                note(trial.recover(finding.step()), language, recoveries);
            }
        }
    }

    private static void note(Finding finding, Language language, Tally tally) throws IOException {
        tally.add(finding);
        String keep = System.getProperty("kagari.keep");
        if (keep != null && finding.isFailure()) {
            finding.keep(Path.of(keep), language, tally.label());
        }
    }

    private static void print(Tally loads, Tally recoveries) {
        loads.failures().forEach(System.out::println);
        recoveries.failures().forEach(System.out::println);
        System.out.printf("%s%n%s%n%s%n", Tally.heading(), loads, recoveries);
    }

    private static void assertNothingWrong(Tally loads, Tally recoveries) {
        assertThat(loads.count(Outcome::isWrong)).as("wrong loads").isZero();
        assertThat(recoveries.count(Outcome::isWrong)).as("wrong recoveries").isZero();
    }
}
