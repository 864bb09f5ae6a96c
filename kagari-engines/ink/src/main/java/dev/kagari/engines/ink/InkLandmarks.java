package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.toSet;

import dev.kagari.api.story.landmarks.Landmark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The landmarks of compiled ink, and the way from their IDs to its instructions and back. */
final class InkLandmarks {
    private final List<MutableLandmark> all = new ArrayList<>();
    private final Map<String, MutableLandmark> byId = new HashMap<>();
    private final Map<String, MutableLandmark> menuByOption = new HashMap<>();

    InkLandmarks(StoryMap map) {
        var readings = new ArrayList<PlaceReader.Reading>();
        map.placeContainers()
                .forEach((place, container) -> all.addAll(new PlaceReader(map, place, readings).read(container)));
        for (MutableLandmark draft : all) {
            byId.put(draft.id, draft);
            for (MutableLandmark option : draft.options) {
                byId.put(option.id, option);
                menuByOption.put(option.id, draft);
            }
        }
        Set<String> threads =
                all(Landmark.Kind.MENU).flatMap(menu -> menu.logic.stream()).collect(toSet());
        all(Landmark.Kind.MENU)
                .filter(menu -> threads.contains(PlaceReader.GOES_TO + CompilerPatterns.lastName(menu.place)))
                .forEach(menu -> menu.condition = PlaceReader.THREADED);
        for (PlaceReader.Reading reading : readings) {
            MutableLandmark read = byId.get(ofCount(reading.path()));
            if (read != null) {
                read.readers.add(reading.text());
                read.shape.append(read.kind == Landmark.Kind.OPTION ? reading.position() : "");
            }
        }
    }

    /** The ID of what ink counts under a path. */
    static String ofCount(String path) {
        return path.replaceFirst("\\.?c-(\\d+)$", "/#$1");
    }

    static String ofMenu(String containerPath) {
        return containerPath + "/menu";
    }

    static String ofLine(String lineBreakPath) {
        return lineBreakPath + "/line";
    }

    static String ofCall(String divertPath) {
        return divertPath + "/call";
    }

    List<Landmark> toList() {
        return all.stream().map(MutableLandmark::toLandmark).collect(toImmutableList());
    }

    Optional<MutableLandmark> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Optional<MutableLandmark> menuOf(String option) {
        return Optional.ofNullable(menuByOption.get(option));
    }

    Stream<MutableLandmark> all(Landmark.Kind kind) {
        return all.stream().filter(draft -> draft.kind == kind);
    }
}
