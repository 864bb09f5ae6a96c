package dev.kagari.acceptance.generated;

import dev.kagari.acceptance.generated.Part.Roll;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Checks that a load has kept the dice and the external results of a save. */
final class Rolls {
    private final Patch patch;
    private final Save save;
    private final Language language;
    private final Map<Integer, Long> loaded = new TreeMap<>();

    Rolls(Patch patch, Save save, Language language, Game game) {
        this.patch = patch;
        this.save = save;
        this.language = language;
        Plot plot = patch.after().plot;
        plot.all(Roll.class).forEach(roll -> loaded.put(roll.id(), game.variable(plot.name(roll.id()))));
    }

    Optional<String> fault(Moment landing) {
        Plot plot = patch.after().plot;
        for (Map.Entry<Integer, Long> roll : loaded.entrySet()) {
            var place = new Place(roll.getKey(), 0);
            long now = roll.getValue();
            String name = plot.name(place.part());
            if (!patch.before().has(place) && ExternalResults.isFromBeforePatch(now)) {
                return Optional.of("the new call for %s took the result %s of an old one".formatted(name, now));
            }
            long then = save.rolls().getOrDefault(place.part(), now);
            if (then != now && mustStay(place, landing)) {
                return Optional.of("the roll %s was %s and is %s".formatted(name, then, now));
            }
        }
        return Optional.empty();
    }

    /** A roll that the new story has not reached yet, or is about to make again, has no value to keep. */
    private boolean mustStay(Place roll, Moment landing) {
        Moment ahead = landing.isLine() ? landing.next() : landing;
        return landing.rolls().contains(roll)
                && Collections.frequency(ahead.rolls(), roll) == 1
                && (language == Language.INK || draw(save.moment(), roll).equals(draw(landing, roll)));
    }

    /** A script promises only that a number of a stream stays the same, so this names the stream and the number. */
    private static String draw(Moment moment, Place roll) {
        String stream = stream(moment.flow, roll);
        return stream + "#"
                + moment.rolls().stream()
                        .takeWhile(earlier -> !earlier.equals(roll))
                        .filter(earlier -> moment.flow.has(earlier)
                                && stream(moment.flow, earlier).equals(stream))
                        .count();
    }

    private static String stream(Flow flow, Place place) {
        var roll = (Roll) flow.at(place).part();
        return roll.source() == Roll.Source.DIRECT ? flow.knotAt(place) + "/" + roll.sides() : "die";
    }
}
