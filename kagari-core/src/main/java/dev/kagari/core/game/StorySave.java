package dev.kagari.core.game;

import dev.kagari.api.Divergence;
import dev.kagari.api.Migrations;
import dev.kagari.api.story.Story;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.replay.Declared;
import dev.kagari.core.replay.Loader;
import dev.kagari.core.save.Body;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Lineage;
import java.util.Set;

/** A story game's save, ready to be tried on the story in play. */
record StorySave(Lineage lineage, Body.Replay body, Loader loader, Declared declared, boolean sameStory) {
    static StorySave of(FullSave save, Story story, Migrations migrations, Set<String> hostFunctions)
            throws UnreadableException {
        if (!(save.body() instanceof Body.Replay body)) {
            throw new UnreadableException(
                    Divergence.Unreadable.Reason.OTHER_KIND, "it holds a state, not a story's trace");
        }
        boolean sameStory = body.recording().scriptHash().equals(story.hash());
        Declared declared = Declared.of(sameStory ? Migrations.NONE : migrations, story, body.reusedNames());
        return new StorySave(
                save.envelope().lineage(),
                body,
                new Loader(story, declared, hostFunctions),
                Declared.of(migrations, story, body.reusedNames()),
                sameStory);
    }

    Loader.Outcome replay() {
        return loader.load(body.recording(), !body.imported());
    }

    Loader.Outcome carry() {
        return loader.carry(body.recording());
    }

    /** A handler can be renamed although the story stays as it is. */
    Exit exitAfter(Exit now) {
        String name = body.exitHandler();
        return now.afterLoading(
                name == null || now.known().containsKey(name) ? name : declared.current(name), sameStory);
    }
}
