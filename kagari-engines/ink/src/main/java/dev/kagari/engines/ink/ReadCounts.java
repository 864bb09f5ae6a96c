package dev.kagari.engines.ink;

import dev.kagari.api.story.Carrying;
import dev.kagari.engines.ink.StoryMap.OptionSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Moves the counts by which ink hides an option once it is taken. They go by its position, which a new sibling shifts. */
final class ReadCounts {
    private static final Pattern OPTION = Pattern.compile("\\bc-\\d+(?=\\.|$)");

    private final Carrying save;
    private final Map<String, OptionSite> sites = new HashMap<>();
    private final Map<String, String> moves = new HashMap<>();
    private final Set<String> tagged = new HashSet<>();

    ReadCounts(StoryMap map, Carrying save) {
        this.save = save;
        var byLabel = new HashMap<String, List<OptionSite>>();
        map.menus().values().stream().flatMap(List::stream).forEach(site -> {
            sites.put(site.target(), site);
            Written.Label label = site.label();
            byLabel.computeIfAbsent(label.text(), text -> new ArrayList<>()).add(site);
            String id = Tags.value(label.tags(), "id");
            if (id != null && label.text().equals(save.taken().get(id))) {
                tagged.add(site.target());
            }
        });
        save.taken().forEach((id, text) -> {
            if (id.contains("/#")) {
                String target = id.replace("/#", ".c-");
                moves.put(target, find(target, byLabel.getOrDefault(text, List.of()), map.placeAlong(target)));
            }
        });
    }

    /** {@code assume} is the count of an option that is known to have been taken, but not where it stood; or null. */
    Map<String, Object> moved(Map<String, Object> counts, @Nullable Integer assume) {
        var result = new LinkedHashMap<String, Object>();
        var stayed = new LinkedHashMap<String, Object>();
        counts.forEach((path, count) -> {
            int end = OPTION.matcher(path)
                    .results()
                    .mapToInt(MatchResult::end)
                    .max()
                    .orElse(0);
            String option = path.substring(0, end);
            String now = moves.getOrDefault(option, "");
            OptionSite there = sites.get(option);
            if (!now.isEmpty()) {
                result.put(now + path.substring(end), count);
            } else if (there == null
                    || there.fallback()
                    || moves.containsKey(option)
                    || !save.isWhole()
                    || tagged.isEmpty()) {
                stayed.put(path, count);
            }
        });
        stayed.forEach(result::putIfAbsent);
        if (assume != null) {
            tagged.forEach(target -> result.putIfAbsent(target, assume));
        }
        return result;
    }

    /** The empty text if there is no telling. */
    private static String find(String target, List<OptionSite> alike, @Nullable String place) {
        List<Predicate<OptionSite>> nearestFirst = List.of(
                site -> site.target().equals(target),
                site -> StoryMap.menuOf(site.target()).equals(StoryMap.menuOf(target)),
                site -> place == null || site.place().equals(place));
        return nearestFirst.stream()
                .map(near -> alike.stream().filter(near).toList())
                .filter(found -> found.size() == 1)
                .map(found -> found.get(0).target())
                .findFirst()
                .orElse("");
    }
}
