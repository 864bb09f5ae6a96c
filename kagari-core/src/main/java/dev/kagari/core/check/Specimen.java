package dev.kagari.core.check;

import dev.kagari.api.Start;
import dev.kagari.api.story.Story;
import dev.kagari.core.replay.Loader;
import dev.kagari.core.save.Body;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.trace.Trace;

/** A save under trial, and the name by which a report calls it. */
record Specimen(String name, FullSave save) {
    Body.Replay body() {
        return (Body.Replay) save.body();
    }

    Trace trace() {
        return body().recording().trace();
    }

    Loader loader(Story story, Start start) {
        return new Loader(body().recording(), body().reusedNames(), story, start);
    }
}
