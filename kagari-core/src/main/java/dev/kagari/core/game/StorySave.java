package dev.kagari.core.game;

import dev.kagari.api.Divergence;
import dev.kagari.api.Start;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.replay.Declared;
import dev.kagari.core.replay.Loader;
import dev.kagari.core.replay.Playthrough;
import dev.kagari.core.save.Body;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Remainder;
import org.jspecify.annotations.Nullable;

/** A story game's save, ready to be tried on the story in play. */
record StorySave(Lineage lineage, Body.Replay body, Loader loader, Declared declared, boolean sameStory) {
    static StorySave of(FullSave save, Story story, Start start) throws UnreadableException {
        if (!(save.body() instanceof Body.Replay body)) {
            throw new UnreadableException(
                    Divergence.Unreadable.Reason.OTHER_KIND, "it holds a state, not a story's trace");
        }
        return new StorySave(
                save.envelope().lineage(),
                body,
                new Loader(body.recording(), body.reusedNames(), story, start),
                Declared.of(start.migrations(), story, body.reusedNames()),
                body.recording().scriptHash().equals(story.hash()));
    }

    Loader.Outcome load(boolean carries) {
        return carries ? loader.load(!body.imported()) : loader.replay(!body.imported());
    }

    Loader.Outcome recover() {
        return loader.recover(!body.imported());
    }

    /** What is left of the recovery during which it was saved, for the game that it has become. */
    @Nullable
    Remainder recoveryFor(Playthrough loaded) {
        Remainder rest = body.recovery();
        if (rest == null) {
            return null;
        }
        long before = body.recording().trace().legs().toList().stream()
                .filter(Leg::isDecision)
                .count();
        return rest.shiftedBy(loaded.decisions() - (int) before);
    }

    /** A handler can be renamed although the story stays as it is. */
    Exit exitAfter(Exit now) {
        String name = body.exitHandler();
        return now.afterLoading(
                name == null || now.known().containsKey(name) ? name : declared.current(name), sameStory);
    }
}
