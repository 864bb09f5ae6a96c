package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads saves from random play on versions of stories as their authors edited them. No true positions are known. */
class RealPatchesTest {
    private static final int SAVES_A_PAIR = 40;

    @Test
    void everySaveComesBackAndNearlyAllByReplay() throws IOException {
        Path real = Corpus.file(System.getProperty("kagari.pairs", "real"));
        var outcomes = new TreeMap<String, Integer>();
        var reasons = new TreeMap<String, Integer>();
        var random = new Random(Long.getLong("kagari.seed", 1));
        for (Node pair : Node.read(real.resolve("pairs.json")).list()) {
            try (Kagari kagari = Games.inMemory()) {
                Story before = kagari.readStory(real.resolve(pair.text("old")));
                StoryGame after = kagari.start(kagari.readStory(real.resolve(pair.text("new"))), Start.seeded(1));
                for (int i = 0; i < SAVES_A_PAIR; i++) {
                    saveAtRandom(kagari.start(before, Start.seeded(random.nextLong())), random);
                    LoadResult result = after.load(Slot.quick());
                    String outcome = result instanceof LoadResult.Loaded loaded
                            ? loaded.landing().name()
                            : "LOST";
                    outcomes.merge(outcome, 1, Integer::sum);
                    Divergence why = result instanceof LoadResult.Loaded loaded
                            ? loaded.stopped()
                            : ((LoadResult.Diverged) after.carry(Slot.quick())).divergence();
                    if (why != null) {
                        reasons.merge(
                                pair.text("new") + ", " + outcome + ": "
                                        + why.describe().replaceFirst("(?<=hoice) [0-9]+", ""),
                                1,
                                Integer::sum);
                    }
                }
            }
        }
        reasons.forEach((reason, count) -> System.out.println(count + " x " + reason));
        System.out.println(outcomes);

        int saves = outcomes.values().stream().mapToInt(Integer::intValue).sum();
        assertThat(outcomes).doesNotContainKey("LOST");
        assertThat(outcomes.get("EXACT") + outcomes.get("APPROXIMATE")).isGreaterThanOrEqualTo(saves * 95 / 100);
    }

    @Test
    void unusedDrawsRenamedKnotsAndTranslationsChangeNoVariable(@TempDir Path folder) throws IOException {
        Path real = Corpus.file("real");
        var random = new Random(1);
        var stories = new TreeMap<String, Path>();
        Node.read(real.resolve("pairs.json"))
                .list()
                .forEach(pair -> stories.put(pair.text("story"), real.resolve(pair.text("new"))));
        var faults = new ArrayList<String>();
        for (Path story : stories.values()) {
            try (Kagari kagari = Games.inMemory()) {
                Story before = kagari.readStory(story);
                for (Path patch : List.of(
                        InkEdits.withUnusedDraws(story, folder),
                        InkEdits.withKnotsRenamed(story, folder),
                        InkEdits.translated(story, folder))) {
                    StoryGame after = kagari.start(kagari.readStory(patch));
                    for (int i = 0; i < SAVES_A_PAIR; i++) {
                        saveAtRandom(kagari.start(before, Start.seeded(random.nextLong())), random);
                        LoadResult result = after.load(Slot.quick());
                        // Words in variables are translated with the rest.
                        if (!(result instanceof LoadResult.Loaded loaded)
                                || !loaded.changed().stream()
                                        .allMatch(name -> after.variables().get(name) instanceof Value.Text
                                                && patch.endsWith("translated.json"))) {
                            faults.add(story.getParent().getFileName() + " " + patch.getFileName() + " " + result);
                        }
                    }
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    private static void saveAtRandom(StoryGame game, Random random) throws IOException {
        int steps = 0;
        try {
            while (steps < 600 && Games.stepAtRandom(game, random)) {
                steps++;
            }
        } catch (StoryException e) {
            // Some of these stories have faults of their own.
        }
        game.rewind(random.nextInt(steps + 1));
        game.save(Slot.quick());
        game.close();
    }
}
