package dev.kagari.api.story.landmarks;

import dev.kagari.api.story.CarriableStory;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Snapshot;
import java.util.List;
import java.util.Optional;

/** A run of a {@link LandmarkedStory}. */
public interface LandmarkedRun extends Run {
    /** The IDs of the landmarks of the current choice's options. */
    List<String> optionLandmarks();

    /** The ID of the current line's landmark or, at the end, that of the line before. */
    Optional<String> lineLandmark();

    /**
     * Captures the run as it was at the end of that line. Only {@link CarriableStory#carry} and {@link
     * LandmarkedStory#placesIn} get it.
     */
    default Optional<Snapshot> lineSnapshot() {
        return Optional.empty();
    }
}
