package dev.kagari.acceptance.generated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the judge itself, on loaders that are known to be right or wrong. */
class GeneratedJudgeTest {
    private static final int STORIES = Integer.getInteger("kagari.stories", 20);

    @TempDir
    Path folder;

    @Test
    void everySaveOfAnUnpatchedStoryComesBack() throws Exception {
        for (long seed = 1; seed <= STORIES; seed++) {
            // The patched version, so that the engines are seen to play what the edits leave as the model does.
            Patch none = Patch.none(Patch.generate(seed).after());
            for (Language language : Language.values()) {
                try (var trial = new Trial(seed, none, language, folder)) {
                    for (Finding finding : trial.load(Trial.Loader.DEFAULT)) {
                        assertThat(finding.outcome()).as(finding.describe()).isEqualTo(Outcome.EXACT);
                        assertThat(finding.owed()).as(finding.describe()).isTrue();
                        assertThat(trial.recover(finding.step()).isFailure()).isFalse();
                    }
                    if (language == Language.INK) {
                        assertThat(trial.loadWithInkAlone().stream()
                                        .filter(Finding::isFailure)
                                        .map(Finding::describe))
                                .isEmpty();
                    }
                }
            }
        }
    }

    @Test
    void replayByOptionIndexIsCaught() throws IOException {
        for (Language language : Language.values()) {
            var outcomes = new HashSet<Outcome>();
            for (long seed = 1; seed <= STORIES; seed++) {
                try (var trial = new Trial(seed, Patch.generate(seed), language, folder)) {
                    trial.load(GeneratedJudgeTest::replayByIndex).forEach(finding -> outcomes.add(finding.outcome()));
                }
            }
            assertThat(outcomes)
                    .contains(Outcome.WRONG_DECISION, Outcome.WRONG_PLACE, Outcome.WRONG_ROLL)
                    .doesNotContain(Outcome.CRASHED);
        }
    }

    @Test
    void aLoadThatIsOneStepOffIsNeverBack() throws IOException {
        Trial.Loader oneStepOn = (game, slot, save) -> {
            LoadResult result = game.load(slot);
            if (!save.moment().isEnd()) {
                new KagariGame(game, Language.INK).advance(0);
            }
            return result;
        };
        for (long seed = 1; seed <= STORIES; seed++) {
            try (var trial = new Trial(seed, Patch.none(Patch.generate(seed).before()), Language.INK, folder)) {
                for (Finding finding : trial.load(oneStepOn)) {
                    assertThat(finding.outcome().isBack())
                            .as(finding.describe())
                            .isEqualTo(finding.save().moment().isEnd());
                }
            }
        }
    }

    @Test
    void aSeedAlwaysGivesTheSameStoryAndPatch() {
        assertThat(InkWriter.write(Patch.generate(7).after().plot))
                .isEqualTo(InkWriter.write(Patch.generate(7).after().plot));
    }

    /** Takes the same option numbers, and then leaves as many lines as the player did. */
    private static LoadResult replayByIndex(StoryGame game, Slot slot, Save save) {
        int lines = 0;
        for (int step = 0; step < save.moves().size(); step++) {
            if (save.steps().get(step).isLine()) {
                lines++;
                continue;
            }
            lines = 0;
            while (game.position() instanceof Position.Line) {
                game.next();
            }
            if (game.position() instanceof Position.Choice choice) {
                game.choose(Math.min(save.moves().get(step), choice.options().size() - 1));
            }
        }
        for (; lines > 0 && game.position() instanceof Position.Line; lines--) {
            game.next();
        }
        return new LoadResult.Loaded(
                game.position(), List.of(), List.of(), false, false, null, OptionalInt.empty(), false);
    }
}
