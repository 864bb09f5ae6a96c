package dev.kagari.core.trace;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.story.landmarks.Landmark;
import java.util.List;
import java.util.stream.IntStream;

/** The landmarks of one place, in the order in which they are written. */
public record PlaceFingerprint(String name, List<LandmarkFingerprint> landmarks) {
    /** With no lines but those within {@code reach} landmarks of one, if it is here. */
    public PlaceFingerprint withLinesNear(String line, int reach) {
        int at = landmarks.stream()
                .map(LandmarkFingerprint::id)
                .collect(toImmutableList())
                .indexOf(line);
        return new PlaceFingerprint(
                name,
                IntStream.range(0, landmarks.size())
                        .filter(i ->
                                landmarks.get(i).kind() != Landmark.Kind.LINE || (at >= 0 && Math.abs(i - at) <= reach))
                        .mapToObj(landmarks::get)
                        .collect(toImmutableList()));
    }
}
