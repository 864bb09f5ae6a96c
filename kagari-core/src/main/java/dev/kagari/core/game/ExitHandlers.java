package dev.kagari.core.game;

import dev.kagari.api.ExitHandler;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A game's exit handler, among those that the host knows.
 *
 * @param name as a save records it: null for none, and empty for an anonymous one
 * @param lost whether the save that was loaded had a handler which has not come back
 */
record ExitHandlers(
        Map<String, ExitHandler> known, @Nullable String name, boolean lost) {
    static ExitHandlers of(Start start) {
        return new ExitHandlers(start.exitHandlers(), start.exitHandler(), false);
    }

    /** A name is kept even if this host does not know it, so that the next save does not lose it. */
    ExitHandlers afterLoading(@Nullable String saved, boolean sameStory) {
        String kept = "".equals(saved) && !sameStory ? null : saved;
        return new ExitHandlers(known, kept, saved != null && (kept == null || !known.containsKey(kept)));
    }

    void run(StoryGame game) {
        ExitHandler handler = name == null ? null : known.get(name);
        if (handler != null) {
            handler.exit(game);
        }
    }
}
