package dev.kagari.engines.ink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.Snapshot;
import dev.kagari.engines.ink.StoryMap.OptionSite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites ink's saved state for another version of its story. That state points into the story by position, and ink
 * itself would follow the positions to whatever lies there now.
 */
final class Carrier {
    private static final Set<String> PATHS = Set.of("cPath", "targetPath", "^->");
    private static final Set<String> BY_NAME =
            Set.of("visitCounts", "turnIndices", "variablesState", "list", "origins");
    private static final Pattern WORD =
            Pattern.compile("[\\p{IsIdeographic}\\p{IsHiragana}\\p{IsKatakana}]|[\\p{L}\\p{N}]+");
    private static final double ALIKE = 0.5;
    private static final int FEW_WORDS = 4;

    private final StoryMap map;
    private final UnaryOperator<String> rename;
    private final String lead;

    private Carrier(StoryMap map, Carrying save) {
        this.map = map;
        rename = save.rename();
        lead = save.lead();
    }

    /** Throws {@link StoryException} if the state cannot be placed in this story. */
    static Snapshot carry(Snapshot old, StoryMap map, Carrying save) {
        String[] lines = new String(old.bytes(), UTF_8).split("\n", 2);
        if (lines.length < 2) {
            throw refusal("ink could not write this state down");
        }
        try {
            var carrier = new Carrier(map, save);
            Map<String, Object> state = object(carrier.renamed(JSON.std.mapFrom(lines[1]), false));
            object(state.get("flows"))
                    .forEach((name, flow) -> carrier.place(object(flow), name.equals(state.get("currentFlowName"))));
            var counts = new ReadCounts(map, save);
            state.put("visitCounts", counts.moved(object(state.get("visitCounts")), 1));
            state.put("turnIndices", counts.moved(object(state.get("turnIndices")), null));
            byte[] bytes = (lines[0] + "\n" + JSON.std.asString(state)).getBytes(UTF_8);
            return () -> bytes;
        } catch (IOException | ClassCastException | IndexOutOfBoundsException e) {
            throw refusal("its snapshot is not ink's");
        }
    }

    private Object renamed(Object json, boolean keysAreNames) {
        if (json instanceof List<?> list) {
            return list.stream()
                    .map(item ->
                            keysAreNames && item instanceof String name ? rename.apply(name) : renamed(item, false))
                    .collect(Collectors.toCollection(ArrayList::new));
        } else if (!(json instanceof Map<?, ?>)) {
            return json;
        }
        var fields = new LinkedHashMap<String, Object>();
        object(json)
                .forEach((key, value) -> fields.put(
                        keysAreNames ? rename.apply(key) : key,
                        !keysAreNames && PATHS.contains(key) && value instanceof String path
                                ? rename.apply(path)
                                : renamed(value, !keysAreNames && BY_NAME.contains(key))));
        return fields;
    }

    private void place(Map<String, Object> flow, boolean isCurrent) {
        var byMenu = new LinkedHashMap<String, List<Map<String, Object>>>();
        for (Map<String, Object> choice : objects(flow.get("currentChoices"))) {
            byMenu.computeIfAbsent(StoryMap.menuOf(text(choice, "targetPath")), menu -> new ArrayList<>())
                    .add(choice);
        }
        var kept = new ArrayList<Map<String, Object>>();
        var threads = new LinkedHashMap<String, Object>();
        String place = "";
        for (var menu : byMenu.entrySet()) {
            for (var match : match(menu.getValue(), findMenu(menu.getKey(), menu.getValue()))) {
                OptionSite site = match.getValue();
                String number = String.valueOf(match.getKey().get("originalThreadIndex"));
                if (flow.get("choiceThreads") instanceof Map<?, ?> all && all.get(number) != null) {
                    placeThread(object(all.get(number)), site.place(), site.point());
                    threads.put(number, all.get(number));
                }
                kept.add(pointedAt(match.getKey(), site));
                place = site.place();
            }
        }
        if (isCurrent && kept.stream().allMatch(choice -> text(choice, "text").isEmpty())) {
            throw refusal("the choice at which it was saved is gone");
        }
        flow.put("currentChoices", kept);
        flow.put("choiceThreads", threads);
        for (Map<String, Object> thread : objects(object(flow.get("callstack")).get("threads"))) {
            placeThread(thread, place, null);
        }
    }

    /** The options of the menu that most resembles the saved ones, or none if that is in doubt. */
    private List<OptionSite> findMenu(String path, List<Map<String, Object>> choices) {
        String place = map.placeAlong(path);
        List<Map<String, Object>> visible = choices.stream()
                .filter(choice -> !text(choice, "text").isEmpty())
                .toList();
        List<OptionSite> best = List.of();
        double most = 0;
        boolean tied = false;
        for (var menu : map.menus().entrySet()) {
            List<OptionSite> sites = menu.getValue();
            boolean unmoved = menu.getKey().equals(path);
            if (place != null && !StoryMap.knotOf(sites.get(0).place()).equals(StoryMap.knotOf(place))) {
                continue;
            }
            double likeness = visible.stream()
                    .mapToDouble(choice -> sites.stream()
                            .mapToDouble(site -> likeness(choice, site))
                            .max()
                            .orElse(0))
                    .average()
                    .orElse(unmoved ? 1 : 0);
            // Twins such as "Yes" and "No" can be told apart only by what asks them. Their position proves nothing.
            String asking = Written.leadOf(sites.get(0).body().getParent());
            boolean isAsked = isLead(asking);
            boolean saysLittle = visible.stream()
                            .flatMap(choice -> wordsOf(text(choice, "text")).stream())
                            .distinct()
                            .count()
                    <= FEW_WORDS;
            if (saysLittle && !isAsked && !asking.isEmpty() && !lead.isEmpty()) {
                continue;
            }
            double score = likeness
                    + (isAsked ? 0.04 : 0)
                    + (sites.get(0).place().equals(place) ? 0.02 : 0)
                    + (unmoved ? 0.01 : 0);
            if (likeness >= ALIKE && score >= most) {
                tied = score == most;
                most = score;
                best = sites;
            }
        }
        return tied ? List.of() : best;
    }

    private boolean isLead(String written) {
        Set<String> words = wordsOf(written);
        Set<String> saved = wordsOf(lead);
        return words.stream().filter(saved::contains).count() >= ALIKE * words.size() && !written.isEmpty();
    }

    /** In the saved order. The likest pairs are made first, and an option that has no like is left out. */
    private static List<Map.Entry<Map<String, Object>, OptionSite>> match(
            List<Map<String, Object>> choices, List<OptionSite> sites) {
        record Pair(int choice, OptionSite site, double score) {}
        var pairs = new ArrayList<Pair>();
        for (int i = 0; i < choices.size(); i++) {
            for (OptionSite site : sites) {
                double likeness = likeness(choices.get(i), site);
                boolean inItsPlace = site.target()
                        .endsWith(text(choices.get(i), "targetPath").replaceFirst(".*\\.", "."));
                // One that only stands in its place is shown in its own words, so the player is not misled.
                if (likeness >= ALIKE || (inItsPlace && site.label().isFixed() && !site.fallback())) {
                    pairs.add(new Pair(i, site, likeness + (inItsPlace ? 0.01 : 0)));
                }
            }
        }
        pairs.sort(Comparator.comparingDouble(Pair::score).reversed());
        var matched = new TreeMap<Integer, OptionSite>();
        pairs.stream()
                .filter(pair -> !matched.containsValue(pair.site))
                .forEachOrdered(pair -> matched.putIfAbsent(pair.choice, pair.site));
        return matched.entrySet().stream()
                .map(pair -> Map.entry(choices.get(pair.getKey()), pair.getValue()))
                .toList();
    }

    private static double likeness(Map<String, Object> choice, OptionSite site) {
        String saved = text(choice, "text").strip();
        if (saved.isEmpty() || site.fallback()) {
            return saved.isEmpty() == site.fallback() ? 1 : 0;
        }
        String id = Tags.value(site.label().tags(), "id");
        if (saved.equals(site.label().text())
                || (id != null
                        && choice.get("tags") instanceof List<?> tags
                        && id.equals(
                                Tags.value(tags.stream().map(String::valueOf).toList(), "id")))) {
            return 1;
        }
        Set<String> before = wordsOf(saved);
        Set<String> now = wordsOf(site.label().text());
        long shared = before.stream().filter(now::contains).count();
        if (site.label().isFixed()) {
            return 1.8 * shared / Math.max(1, before.size() + now.size());
        }
        boolean unmoved = site.target().equals(text(choice, "targetPath"));
        return now.isEmpty() ? (unmoved ? ALIKE : 0) : 0.9 * shared / Math.max(1, Math.min(before.size(), now.size()));
    }

    private static Map<String, Object> pointedAt(Map<String, Object> choice, OptionSite site) {
        choice.put("targetPath", site.target());
        choice.put("originalChoicePath", site.point());
        if (site.label().isFixed() && !site.fallback()) {
            choice.put("text", site.label().text());
            choice.put("tags", site.label().tags());
        }
        return choice;
    }

    /** Each frame but the top one waits at the tunnel that leads to the next. */
    private void placeThread(Map<String, Object> thread, String place, @Nullable String choicePoint) {
        List<Map<String, Object>> frames = objects(thread.get("callstack"));
        Map<String, Object> top = frames.get(frames.size() - 1);
        thread.remove("previousContentObject");
        if (choicePoint != null) {
            // Taking the option sets the position, but ink counts as entered what does not hold the one before.
            thread.put("previousContentObject", choicePoint);
            top.remove("cPath");
            Map<?, ?> temporaries = top.get("temp") instanceof Map<?, ?> known ? known : Map.of();
            if (!temporaries.keySet().containsAll(map.parameterNames(place).orElse(List.of()))) {
                throw refusal("the parameters of " + place + " have changed");
            }
        } else if (top.containsKey("cPath")) {
            throw refusal("one of its flows stands between two choices");
        }
        String inner = place;
        for (int i = frames.size() - 2; i >= 0; i--) {
            Map<String, Object> frame = frames.get(i);
            StoryMap.Tunnel tunnel = map.findTunnel(
                            text(frame, "cPath"), frame.get("idx") instanceof Integer at ? at : -1, inner)
                    .orElseThrow(() -> refusal("the tunnel in which it was saved cannot be found"));
            frame.put("cPath", tunnel.container());
            frame.put("idx", tunnel.position());
            inner = tunnel.place();
        }
    }

    private static Set<String> wordsOf(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    @SuppressWarnings("unchecked") // JSON's keys are text.
    private static Map<String, Object> object(@Nullable Object json) {
        if (!(json instanceof Map<?, ?>)) {
            throw refusal("its snapshot is not ink's");
        }
        return (Map<String, Object>) json;
    }

    private static List<Map<String, Object>> objects(@Nullable Object json) {
        return json instanceof List<?> list ? list.stream().map(Carrier::object).toList() : List.of();
    }

    private static String text(Map<String, Object> object, String name) {
        return object.get(name) instanceof String text ? text : "";
    }

    private static StoryException refusal(String why) {
        return new StoryException(StoryException.Kind.RUNTIME, why);
    }
}
