package dev.kagari.api.story.landmarks;

import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Story;
import java.util.List;
import java.util.Set;

/** A story whose choices have no IDs, or whose snapshots point into it by position. Its runs are {@link LandmarkedRun}s. */
public interface LandmarkedStory extends Story {
    /** Every landmark, in the order in which they are written, with those of one place together. */
    List<Landmark> landmarks();

    /** The places whose landmarks a snapshot of this story refers to. */
    Set<String> placesIn(Snapshot snapshot);
}
