package dev.kagari.cli.play;

import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.story.Story;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A story, its saves and the game in play: what both players work with. */
public final class PlaySession {
    private final Kagari kagari;
    private final Story story;
    private final Function<@Nullable Long, Start> startWithSeed;
    private StoryGame game;
    private @Nullable Map<String, Value> fields;

    public PlaySession(Kagari kagari, Story story, Function<@Nullable Long, Start> startWithSeed) {
        this.kagari = kagari;
        this.story = story;
        this.startWithSeed = startWithSeed;
        game = kagari.start(story, startWithSeed.apply(null));
    }

    public Kagari kagari() {
        return kagari;
    }

    public StoryGame game() {
        return game;
    }

    /** For this game, and those that follow it. */
    public void describe(Map<String, Value> others) {
        game.describe(others);
        fields = others;
    }

    /** Begins again. The game that is left is autosaved, as on quitting. */
    public void restart(@Nullable Long seed) {
        StoryGame fresh = kagari.start(story, startWithSeed.apply(seed));
        if (fields != null) {
            fresh.describe(fields);
        }
        game.close();
        game = fresh;
    }
}
