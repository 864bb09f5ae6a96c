package dev.kagari.tools.preview;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.core.replay.Playthrough;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The menus from which a search goes on: those that were new, or at which a variable had a value new to them. */
final class SearchFrontier {
    private static final int MOST_SIGHTS = 200_000;
    private static final int MOST_IN_A_GROUP = 16;

    /** A menu and one variable, or with the empty name the menu itself. */
    private record Aspect(List<Integer> menu, String variable) {}

    private record Sight(Aspect aspect, Value value) {}

    private final SplittableRandom random;
    private final Set<Sight> seen = new HashSet<>();
    // In groups, so that a counter which is new at every turn cannot crowd out the rest.
    private final Map<Aspect, List<Supplier<Playthrough>>> byAspect = new HashMap<>();
    private final List<List<Supplier<Playthrough>>> groups = new ArrayList<>();
    private int menus;

    SearchFrontier(SplittableRandom random) {
        this.random = random;
    }

    /** Keeps the menu at which a playthrough stands if anything about it is new, and returns the way back. */
    Optional<Supplier<Playthrough>> offer(Playthrough play) {
        if (seen.size() >= MOST_SIGHTS) {
            return Optional.empty();
        }
        List<Integer> menu = play.sites();
        var sights = new ArrayList<Sight>();
        sights.add(new Sight(new Aspect(menu, ""), Value.NULL));
        play.variables().forEach((name, value) -> sights.add(new Sight(new Aspect(menu, name), value)));
        List<Sight> news =
                sights.stream().filter(sight -> !seen.contains(sight)).collect(toImmutableList());
        if (news.isEmpty()) {
            return Optional.empty();
        }
        seen.addAll(news);
        play.checkpoint();
        Supplier<Playthrough> resumePoint = play.mark();
        Aspect aspect = news.get(0).aspect();
        menus += aspect.variable().isEmpty() ? 1 : 0;
        keep(aspect, resumePoint);
        return Optional.of(resumePoint);
    }

    /** How many different menus have been met. */
    int menus() {
        return menus;
    }

    /** Half the time the newest of a group, which is how a counter is driven far. */
    Supplier<Playthrough> pick() {
        List<Supplier<Playthrough>> group = groups.get(random.nextInt(groups.size()));
        return group.get(random.nextBoolean() ? group.size() - 1 : random.nextInt(group.size()));
    }

    private void keep(Aspect aspect, Supplier<Playthrough> resumePoint) {
        List<Supplier<Playthrough>> group = byAspect.computeIfAbsent(aspect, first -> new ArrayList<>());
        if (group.isEmpty()) {
            groups.add(group);
        } else if (group.size() == MOST_IN_A_GROUP) {
            group.remove(random.nextInt(MOST_IN_A_GROUP));
        }
        group.add(resumePoint);
    }
}
