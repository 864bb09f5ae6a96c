package dev.kagari.core.game;

import dev.kagari.api.Divergence;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Start;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.replay.AppliedMigrations;
import dev.kagari.core.replay.Playthrough;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.PendingRecovery;
import dev.kagari.core.trace.TurnBlock;
import org.jspecify.annotations.Nullable;

/** A story game's save, ready to be tried on the story in play. */
record StorySave(
        Lineage lineage,
        SlotInfo info,
        SaveBody.Replay body,
        StoryLoader loader,
        AppliedMigrations declared,
        boolean sameStory) {
    static StorySave of(FullSave save, Story story, Start start) throws UnreadableException {
        if (!(save.body() instanceof SaveBody.Replay body)) {
            throw new UnreadableException(
                    Divergence.Unreadable.Reason.OTHER_KIND, "it holds a state, not a story's trace");
        }
        return new StorySave(
                save.envelope().lineage(),
                save.envelope().info(),
                body,
                new StoryLoader(body.recording(), body.reusedNames(), story, start),
                AppliedMigrations.of(start.migrations(), story, body.reusedNames()),
                body.recording().scriptHash().equals(story.hash()));
    }

    StoryLoader.Outcome load(boolean carries) {
        return carries ? loader.load(!body.imported()) : loader.replay(!body.imported());
    }

    StoryLoader.Outcome recover() {
        return loader.recover(!body.imported());
    }

    /** What is left of the recovery during which it was saved, for the game that it has become. */
    @Nullable
    PendingRecovery recoveryFor(Playthrough loaded) {
        PendingRecovery rest = body.recovery();
        if (rest == null) {
            return null;
        }
        return rest.shiftedBy(loaded.decisions()
                - TurnBlock.decisionsIn(body.recording().trace().turns()));
    }

    /** A handler can be renamed although the story stays as it is. */
    ExitHandlers exitAfter(ExitHandlers now) {
        String name = body.exitHandler();
        return now.afterLoading(
                name == null || now.known().containsKey(name) ? name : declared.current(name), sameStory);
    }
}
