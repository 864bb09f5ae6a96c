package dev.kagari.tools.check;

import dev.kagari.api.Start;
import dev.kagari.api.story.Story;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.trace.Trace;

/** A save under trial, and the name by which a report calls it. */
record SaveUnderTest(String name, FullSave save) {
    SaveBody.Replay body() {
        return (SaveBody.Replay) save.body();
    }

    Trace trace() {
        return body().recording().trace();
    }

    StoryLoader loader(Story story, Start start) {
        return new StoryLoader(body().recording(), body().reusedNames(), story, start);
    }
}
