package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Option;
import dev.kagari.api.Position;
import dev.kagari.api.Recovery;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.api.story.Outline;
import dev.kagari.api.story.OutlinedStory;
import dev.kagari.api.story.Story;
import dev.kagari.testkit.Patches;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The check and recovery on The Intercept's edited versions, where the truth is known. */
class RescueCorpusTest {
    /** A quarter of a check's default, which is quicker and makes a broken save harder to find. */
    private static final int PLAYTHROUGHS = Integer.getInteger("kagari.playthroughs", 250);

    private static final Set<String> HARMLESS = Set.of("insert-lines", "reorder-options", "rename-knot", "shift-paths");

    @Test
    void explorationFindsEveryPatchThatBreaksASaveAndPassesTheHarmless() throws IOException {
        Path set = Corpus.file("patches");
        Node cases = Node.read(set.resolve("cases.json"));
        Path original = set.resolve(cases.text("original"));
        assertThat(Patches.assertSavesSurvive(PatchCheck.of(original).from(original))
                        .oldFaults())
                .isNotEmpty();
        for (Node patch : cases.list("patches")) {
            CheckReport report = PatchCheck.of(set.resolve(patch.text("file")))
                    .from(original)
                    .playthroughs(PLAYTHROUGHS)
                    .run();
            System.out.printf(
                    "%-24s %s of %s saves diverge, in %s problems%n",
                    patch.text("kind"),
                    report.diverged(),
                    report.saves(),
                    report.problems().size());
            if (patch.list("cases").stream()
                    .anyMatch(one -> String.valueOf(one.text("truth", "why")).matches("option-gone|other-choice"))) {
                assertThat(report.passed()).as(patch.text("kind")).isFalse();
            } else if (HARMLESS.contains(patch.text("kind"))) {
                assertThat(report.problems())
                        .as(patch.text("kind"))
                        .extracting(CheckReport.Problem::message)
                        .isEmpty();
            }
        }
    }

    @Test
    void explorationReachesWhatTenTimesAsManyRandomPlaythroughsDo() throws IOException {
        Path story = Corpus.file("intercept.ink.json");
        var reached = new HashSet<String>();
        try (Kagari kagari =
                Kagari.builder().game("test").backend("memory").autoSlots(0).open()) {
            Story intercept = kagari.readStory(story);
            var random = new Random(1);
            for (int i = 0; i < 10_000; i++) {
                try (StoryGame game = kagari.start(intercept)) {
                    for (Games.readOn(game); game.position() instanceof Position.Choice choice; Games.readOn(game)) {
                        int option = random.nextInt(choice.options().size());
                        reached.add(choice.options().get(option).id());
                        game.choose(option);
                    }
                } catch (StoryException deadEnd) {
                    // The story has one.
                }
            }
        }
        CheckReport.Coverage coverage = PatchCheck.of(story).from(story).run().coverage();
        int taken = coverage.options() - coverage.missed().size();
        System.out.printf(
                "Random play took %s options; %s playthroughs of a check took %s of %s%n",
                reached.size(), coverage.playthroughs(), taken, coverage.options());
        assertThat(coverage.playthroughs()).isLessThanOrEqualTo(1000);
        assertThat(taken).isGreaterThanOrEqualTo(reached.size() * 95 / 100);
    }

    @Test
    void savesThatANewChoiceStopsAreRecoveredWithThePlayerDecidingOnlyThat() throws IOException {
        Path set = Corpus.file("patches");
        Node cases = Node.read(set.resolve("cases.json"));
        Node patch = cases.list("patches").stream()
                .filter(one -> one.text("kind").equals("insert-choice"))
                .findFirst()
                .orElseThrow();
        List<Node> stopped = patch.list("cases").stream()
                .filter(one -> !one.is("truth", "fits"))
                .toList();
        int recovered = 0;
        try (Kagari kagari = Games.inMemory()) {
            Story original = kagari.readStory(set.resolve(cases.text("original")));
            StoryGame game = kagari.start(kagari.readStory(set.resolve(patch.text("file"))));
            Set<String> oldOptions = ((OutlinedStory) original)
                    .outline().options().stream().map(Outline.Arm::text).collect(Collectors.toSet());
            for (int option = 0; option < 2; option++) {
                for (Node one : stopped) {
                    StoryGame before = PatchCorpusTest.playTo(kagari, original, one.get("save"));
                    before.save(Slot.quick());
                    Recovery recovery = game.recover(Slot.quick());
                    while (recovery instanceof Recovery.Waiting waiting
                            && waiting.position() instanceof Position.Choice choice
                            && !choice.options().stream().map(Option::text).allMatch(oldOptions::contains)) {
                        game.choose(option);
                        recovery = game.resume();
                    }
                    boolean arrived = recovery instanceof Recovery.Arrived
                            && Games.show(game.position()).equals(Games.show(before.position()));
                    recovered += arrived && game.variables().equals(before.variables()) ? 1 : 0;
                    if (!arrived) {
                        System.out.println(recovery);
                    }
                }
            }
        }
        System.out.printf("%s of %s recoveries arrive%n", recovered, 2 * stopped.size());
        assertThat(recovered).isGreaterThanOrEqualTo((int) Math.ceil(0.99 * 2 * stopped.size()));
    }
}
