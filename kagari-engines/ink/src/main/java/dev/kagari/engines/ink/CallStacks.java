package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static dev.kagari.engines.ink.SavedState.framesOf;
import static dev.kagari.engines.ink.SavedState.refusal;
import static dev.kagari.engines.ink.SavedState.text;

import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.landmarks.Landmark;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Points the frames of a saved thread into another version of its story. */
final class CallStacks {
    private static final int TUNNEL = 0;

    private final StoryMap map;
    private final InkLandmarks landmarks;
    private final Carrying save;
    private final Temporaries temporaries;

    CallStacks(InkStory story, Carrying save) {
        this.save = save;
        map = story.map();
        landmarks = story.landmarkIndex();
        temporaries = new Temporaries(map, save);
    }

    /** Makes the thread go on at a spot, and return from there through the tunnels that it was in. */
    void standAt(Map<String, Object> thread, InstructionPosition spot) {
        List<Map<String, Object>> frames = framesOf(thread);
        Map<String, Object> top = frames.get(frames.size() - 1);
        String place = map.placeOf(spot.container());
        Map<?, ?> held = top.get("temp") instanceof Map<?, ?> known ? known : Map.of();
        if (!held.keySet().containsAll(map.parameterNames(place).orElse(List.of()))) {
            throw refusal("the parameters of " + place + " have changed");
        } else if (frames.stream().anyMatch(frame -> !Objects.equals(frame.get("type"), TUNNEL))) {
            throw refusal("it was saved inside a function");
        }
        point(top, spot);
        temporaries.fit(top, spot);
        // ink counts as entered whatever does not hold the instruction before.
        thread.put("previousContentObject", spot.path());
        for (int i = frames.size() - 2; i >= 0; i--) {
            MutableLandmark call = callOf(frames.get(i), place);
            point(frames.get(i), call.start);
            temporaries.fit(frames.get(i), call.start);
            place = call.place;
        }
    }

    /** {@code inner} is the place that the tunnel has led to. */
    private MutableLandmark callOf(Map<String, Object> frame, String inner) {
        String container = text(frame, "cPath");
        String term = PlaceReader.GOES_TO + StoryMap.knotOf(inner);
        List<MutableLandmark> into = landmarks
                .all(Landmark.Kind.CALL)
                .filter(call -> call.logic.contains(term))
                .collect(toImmutableList());
        String place = map.placeAlong(save.rename(container));
        List<MutableLandmark> near =
                into.stream().filter(call -> call.place.equals(place)).collect(toImmutableList());
        List<MutableLandmark> likely = near.isEmpty() ? into : near;
        String id = InkLandmarks.ofCall(container + "." + frame.get("idx"));
        // For a save that does not describe the call, the only one there is will do, unless it has arguments.
        return save.landmarks()
                .counterpart(id)
                .flatMap(landmarks::find)
                .or(() -> !save.landmarks().describes(id)
                                && likely.size() == 1
                                && likely.get(0).logic.stream().noneMatch(own -> own.startsWith(PlaceReader.GIVEN))
                        ? Optional.of(likely.get(0))
                        : Optional.empty())
                .orElseThrow(() -> refusal("the tunnel in which it was saved cannot be found"));
    }

    private static void point(Map<String, Object> frame, InstructionPosition spot) {
        frame.put("cPath", spot.container().getPath().toString());
        frame.put("idx", spot.index());
    }
}
