package dev.kagari.core.game;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.ExitHandler;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExitHandlerTest extends Rig {
    private static final Toy STORY = new Toy("One; Two");
    private static final Toy PATCHED = new Toy("Zero; One; Two");

    private final List<String> ran = new ArrayList<>();

    private ExitHandler noting(String name) {
        return game -> ran.add(name);
    }

    private boolean isLostOnLoading(Toy story, Start start) throws IOException {
        StoryGame game = launch().start(story, start);
        var loaded = (LoadResult.Loaded) game.load(Slot.quick());
        play(game, ".");
        return loaded.exitHandlerLost();
    }

    @Test
    void runsWhenLivePlayEndsAndNotOnALoad() throws IOException {
        StoryGame game = play(launch().start(STORY, Start.random().onExit(noting("credits"))), "..");
        game.save(Slot.quick());
        game.load(Slot.quick());
        assertThat(ran).containsExactly("credits");
    }

    @Test
    void namedOneIsFoundAgainOnAnyScript() throws IOException {
        Start known =
                Start.random().withExitHandler("title", noting("title")).withExitHandler("gallery", noting("gallery"));
        play(launch().start(STORY, known.onExit("gallery")), ".").save(Slot.quick());

        assertThat(isLostOnLoading(PATCHED, known.onExit("title"))).isFalse();
        assertThat(isLostOnLoading(STORY, Start.random().onExit(noting("other"))))
                .isTrue();
        assertThat(ran).containsExactly("gallery");
    }

    @Test
    void anonymousOneComesBackOnlyOnTheSameScript() throws IOException {
        play(launch().start(STORY, Start.random().onExit(noting("first launch"))), ".")
                .save(Slot.quick());

        assertThat(isLostOnLoading(STORY, Start.random().onExit(noting("same"))))
                .isFalse();
        assertThat(isLostOnLoading(STORY, Start.random())).isTrue();
        assertThat(isLostOnLoading(PATCHED, Start.random().onExit(noting("patched"))))
                .isTrue();
        assertThat(ran).containsExactly("same");
    }
}
