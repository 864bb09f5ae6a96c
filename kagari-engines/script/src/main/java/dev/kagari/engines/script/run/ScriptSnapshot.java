package dev.kagari.engines.script.run;

import dev.kagari.api.story.Host;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Snapshot;
import org.jspecify.annotations.Nullable;

/** A run at a step. It shares its calls and its screen with the run, so its cost does not depend on their depth. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and copied on the way in and out.
record ScriptSnapshot(
        ScriptStory story, Object[] statics, @Nullable CallFrame frame, RandomStreams streams, LazyScreen stage)
        implements Snapshot {
    Run resume(Host host) {
        return new ScriptRun(story, host, new Machine(statics.clone(), frame), streams.copy(), stage);
    }

    @Override
    public byte[] bytes() {
        return SnapshotFormat.write(this);
    }
}
