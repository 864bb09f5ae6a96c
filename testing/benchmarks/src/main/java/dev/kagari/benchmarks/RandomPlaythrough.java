package dev.kagari.benchmarks;

import static java.util.Objects.requireNonNull;

import com.bladecoder.ink.runtime.Story;
import com.bladecoder.ink.runtime.StoryState;
import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A random playthrough to an ending, which Kagari and bare blade-ink both take in the same number of steps. */
record RandomPlaythrough(int seed, List<Integer> choices) {
    static final Path STORY = Path.of(requireNonNull(System.getProperty("kagari.story")));

    private static final int SEEDS_TO_TRY = 10_000;
    private static final Field STORY_SEED = storySeed();

    static Story bladeInk() throws Exception {
        return new Story(Files.readString(STORY).replace("\uFEFF", ""));
    }

    /** The first walks that suit. Kagari draws other random numbers than blade-ink, so not every seed does. */
    static List<RandomPlaythrough> first(int count) throws Exception {
        return first(count, true);
    }

    /** The first walk, for a benchmark that does not play bare blade-ink. */
    static RandomPlaythrough any() throws Exception {
        return first(1, false).get(0);
    }

    private static List<RandomPlaythrough> first(int count, boolean mustSuit) throws Exception {
        var walks = new ArrayList<RandomPlaythrough>();
        try (Kagari kagari = Kagari.builder().game("walks").backend("memory").open()) {
            var story = kagari.readStory(STORY);
            for (int seed = 0; seed < SEEDS_TO_TRY && walks.size() < count; seed++) {
                try (StoryGame game = kagari.start(story, Start.seeded(seed))) {
                    var walk = new RandomPlaythrough(seed, wander(game, new Random(seed)));
                    if (!mustSuit || walk.suits(game.backlog().size())) {
                        walks.add(walk);
                    }
                } catch (StoryException deadEnd) {
                    // Another seed will do.
                }
            }
        }
        return walks.subList(0, count);
    }

    /** Plays as far as the choice with this number, or to the end. */
    StoryGame play(Kagari kagari, dev.kagari.api.story.Story story, int untilChoice) {
        StoryGame game = kagari.start(story, Start.seeded(seed));
        for (int i = 0; ; i++) {
            readOn(game);
            if (i == untilChoice) {
                return game;
            }
            game.choose(choices.get(i));
        }
    }

    /** The same on bare blade-ink. Returns the number of steps. */
    int play(Story story, int untilChoice) throws Exception {
        story.resetState();
        STORY_SEED.setInt(story.getState(), seed);
        int steps = 0;
        for (int i = 0; ; i++) {
            while (story.canContinue()) {
                steps += story.Continue().isBlank() ? 0 : 1;
            }
            steps++;
            if (i == untilChoice) {
                return steps;
            }
            story.chooseChoiceIndex(choices.get(i));
        }
    }

    private boolean suits(int steps) {
        try {
            return play(bladeInk(), choices.size()) == steps;
        } catch (Exception wentAnotherWay) {
            return false;
        }
    }

    private static List<Integer> wander(StoryGame game, Random random) {
        var choices = new ArrayList<Integer>();
        while (readOn(game) instanceof Position.Choice choice) {
            choices.add(random.nextInt(choice.options().size()));
            game.choose(choices.get(choices.size() - 1));
        }
        return choices;
    }

    private static Position readOn(StoryGame game) {
        while (game.position() instanceof Position.Line) {
            game.next();
        }
        return game.position();
    }

    private static Field storySeed() {
        try {
            Field field = StoryState.class.getDeclaredField("storySeed");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("blade-ink has changed", e);
        }
    }
}
