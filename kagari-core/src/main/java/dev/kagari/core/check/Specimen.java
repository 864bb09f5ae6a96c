package dev.kagari.core.check;

import dev.kagari.api.Migrations;
import dev.kagari.api.story.Story;
import dev.kagari.core.replay.Declared;
import dev.kagari.core.replay.Loader;
import dev.kagari.core.save.Body;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.trace.Trace;
import java.util.Set;

/** A save under trial, and the name by which a report calls it. */
record Specimen(String name, FullSave save) {
    Body.Replay body() {
        return (Body.Replay) save.body();
    }

    Trace trace() {
        return body().recording().trace();
    }

    Loader loader(Story story, Migrations migrations, Set<String> hostFunctions) {
        return new Loader(story, Declared.of(migrations, story, body().reusedNames()), hostFunctions);
    }
}
