package dev.kagari.core.match;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.joining;

import dev.kagari.api.story.Site;
import dev.kagari.api.story.landmarks.Landmark;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** Landmarks for a story that only lists its sites. They find a saved line again, and choices are left to their IDs. */
public final class SiteLandmarks {
    private SiteLandmarks() {}

    /** The ID of the landmark of a site with this index. */
    public static String idOf(int site) {
        return site + "/site";
    }

    static List<Landmark> of(List<Site> sites) {
        var byPlace = new LinkedHashMap<String, List<Integer>>();
        for (int i = 0; i < sites.size(); i++) {
            byPlace.computeIfAbsent(sites.get(i).place(), place -> new ArrayList<>())
                    .add(i);
        }
        var landmarks = new ArrayList<Landmark>();
        byPlace.forEach((place, indexes) -> {
            List<String> texts = indexes.stream().map(i -> sites.get(i).text()).collect(toImmutableList());
            String shape = indexes.stream()
                    .map(i -> sites.get(i).kind())
                    .filter(kind -> kind != Site.Kind.LINE)
                    .map(Site.Kind::name)
                    .collect(joining());
            landmarks.add(landmark(Landmark.Kind.PLACE, place, place, List.of(), "", slice(texts, 0, 2), shape));
            for (int i = 0; i < indexes.size(); i++) {
                // A choice counts as a line here, so that it marks where the lines around it stand.
                landmarks.add(landmark(
                        Landmark.Kind.LINE,
                        idOf(indexes.get(i)),
                        place,
                        slice(texts, i - 1, i),
                        texts.get(i),
                        slice(texts, i + 1, i + 2),
                        sites.get(indexes.get(i)).kind().name()));
            }
        });
        return landmarks;
    }

    private static List<String> slice(List<String> texts, int from, int to) {
        return texts.subList(Math.max(0, from), Math.min(texts.size(), to));
    }

    private static Landmark landmark(
            Landmark.Kind kind,
            String id,
            String place,
            List<String> before,
            String text,
            List<String> after,
            String shape) {
        return new Landmark(kind, id, place, before, text, after, List.of(), List.of(), "", shape, "", List.of());
    }
}
