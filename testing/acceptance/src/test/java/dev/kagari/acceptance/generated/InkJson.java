package dev.kagari.acceptance.generated;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a tree of containers as JSON, with each path in the form that ink's compiler would choose. */
final class InkJson {
    private final Map<Object, List<String>> paths = new HashMap<>();
    private final Map<Integer, InkContainer> byIdentity;

    private InkJson(Map<Integer, InkContainer> byIdentity) {
        this.byIdentity = byIdentity;
    }

    static String write(InkContainer root, Map<Integer, InkContainer> byIdentity) {
        var writer = new InkJson(byIdentity);
        writer.index(root, List.of());
        var story = new LinkedHashMap<String, Object>();
        story.put("inkVersion", 21);
        story.put("root", writer.toJson(root, false));
        story.put("listDefs", Map.of());
        try {
            return JSON.std.asString(story);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void index(InkContainer container, List<String> path) {
        paths.put(container, path);
        for (int i = 0; i < container.content.size(); i++) {
            Object item = container.content.get(i);
            if (item instanceof InkContainer child) {
                index(child, plus(path, child.name.isEmpty() ? String.valueOf(i) : child.name));
            } else if (item instanceof InkContainer.Rejoin) {
                paths.put(item, plus(path, String.valueOf(i)));
            }
        }
        container.namedOnly.forEach(child -> index(child, plus(path, child.name)));
    }

    private List<Object> toJson(InkContainer container, boolean inline) {
        var array = new ArrayList<Object>();
        for (Object item : container.content) {
            if (item instanceof InkContainer child) {
                array.add(toJson(child, true));
            } else if (item instanceof InkContainer.Reference reference) {
                array.add(toJson(reference, plus(paths.get(container), String.valueOf(array.size()))));
            } else {
                array.add(item instanceof InkContainer.Rejoin ? "nop" : item);
            }
        }
        var last = new LinkedHashMap<String, Object>();
        container.namedOnly.forEach(child -> last.put(child.name, toJson(child, false)));
        if ((container.flags & InkContainer.COUNT_VISITS) != 0) {
            last.put("#f", container.flags);
        }
        if (inline && !container.name.isEmpty()) {
            last.put("#n", container.name);
        }
        array.add(last.isEmpty() ? null : last);
        return array;
    }

    private Map<String, Object> toJson(InkContainer.Reference reference, List<String> from) {
        List<String> to = paths.get(reference.target() instanceof Integer id ? byIdentity.get(id) : reference.target());
        var object = new LinkedHashMap<String, Object>();
        // A divert target that is used as a value is always absolute.
        object.put(reference.key(), reference.key().equals("^->") ? String.join(".", to) : shorterPath(from, to));
        object.putAll(reference.more());
        return object;
    }

    private static String shorterPath(List<String> from, List<String> to) {
        int shared = 0;
        while (shared < Math.min(from.size(), to.size()) && from.get(shared).equals(to.get(shared))) {
            shared++;
        }
        var steps = new ArrayList<>(Collections.nCopies(from.size() - shared, "^"));
        steps.addAll(to.subList(shared, to.size()));
        String relative = "." + String.join(".", steps);
        String absolute = String.join(".", to);
        return shared > 0 && relative.length() < absolute.length() ? relative : absolute;
    }

    private static List<String> plus(List<String> path, String step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }
}
