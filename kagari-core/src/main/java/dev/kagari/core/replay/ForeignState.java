package dev.kagari.core.replay;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.AdoptingStory;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Story;
import dev.kagari.core.save.Ids;
import dev.kagari.core.trace.CarryOrigin;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.StoryFingerprint;
import dev.kagari.core.trace.Trace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/**
 * A state that a story's own runtime saved, as a story's save: a trace with no turns that begins at that file, made on
 * no known version of the story.
 */
public final class ForeignState {
    private ForeignState() {}

    public static Recording recordingOf(String engine, byte[] state) {
        var end = new Segment(0, 1, Response.NONE, List.of(), new Stop.End(null, ""), List.of(), List.of(), List.of());
        var trace = new Trace(
                new Opening(Ids.next(), null, List.of(), Map.of(), Map.of()),
                new CarryOrigin(() -> state, List.of(), 0),
                PersistentList.empty(),
                end);
        return new Recording(engine, "", StoryFingerprint.UNKNOWN, trace, null, null, Map.of());
    }

    static boolean isIn(Recording saved) {
        return saved.scriptHash().isEmpty() && saved.trace().origin() != null;
    }

    static StoryLoader.Outcome adopt(Recording saved, Story story, AppliedMigrations declared, Host game) {
        if (!saved.engine().equals(story.engine()) || !(story instanceof AdoptingStory adopting)) {
            return StoryLoader.Diverged.outright(new Divergence.OtherStory(""));
        }
        var notes = new LinkedHashSet<>(
                List.of("The game goes on from an imported state. What came before cannot be read or returned to."));
        var host = new CarryHost(List.of(), game);
        try {
            Snapshot snapshot = adopting.adopt(
                    requireNonNull(saved.trace().origin()).snapshot().bytes(), declared::current, host, notes::add);
            return new StoryLoader.Arrived(
                    Playthrough.at(story, saved.trace().opening(), snapshot, game),
                    List.copyOf(notes),
                    List.of(),
                    true,
                    true,
                    null,
                    null);
        } catch (StoryException e) {
            return StoryLoader.Diverged.outright(new Divergence.NotCarried(e.getMessage()));
        }
    }
}
