package dev.kagari.json;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What an export had to change, as one note for each kind of change. */
public final class Losses {
    private static final int MOST_NAMED = 5;

    private final Map<String, Set<String>> places = new LinkedHashMap<>();

    public Losses() {}

    public void add(String change, String place) {
        places.computeIfAbsent(change, first -> new LinkedHashSet<>()).add(place);
    }

    public void tell(Consumer<String> notes) {
        places.forEach((change, where) -> notes.accept(String.format(
                "%s: in %s%s.",
                change,
                where.stream().limit(MOST_NAMED).collect(Collectors.joining(", ")),
                where.size() > MOST_NAMED ? " and " + (where.size() - MOST_NAMED) + " more" : "")));
    }
}
