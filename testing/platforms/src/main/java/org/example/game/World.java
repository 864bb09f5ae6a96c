package org.example.game;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One of each thing that a shrinker or Android's compiler could change. */
final class World {
    enum Weather {
        RAIN,
        SNOW
    }

    sealed interface Quest {
        record Fetch(String thing, int count) implements Quest {}

        record Escort(Hero whom) implements Quest {}
    }

    /** Its components are of one type and not in the order of the alphabet. */
    record Spot(int y, int x) {}

    static final class Hero {
        final String name;
        final List<Hero> friends = new ArrayList<>();
        final Spot home;
        int visits;

        Hero(String name, Spot home) {
            this.name = name;
            this.home = home;
        }
    }

    final List<Quest> quests = new ArrayList<>();
    final Map<Weather, Spot> shelters = new EnumMap<>(Weather.class);
    final List<Hero> heroes = new ArrayList<>();

    static World begin() {
        var world = new World();
        var home = new Spot(1, 2);
        var mio = new Hero("Mio", home);
        mio.friends.add(mio);
        world.heroes.add(mio);
        world.shelters.put(Weather.SNOW, home);
        world.quests.add(new Quest.Fetch("oil", 3));
        world.quests.add(new Quest.Escort(mio));
        return world;
    }

    /** Counts a visit, and tells all that it holds. */
    String visit() {
        Hero mio = heroes.get(0);
        var fetch = (Quest.Fetch) quests.get(0);
        boolean isShared = mio.friends.contains(mio) && heroes.contains(((Quest.Escort) quests.get(1)).whom());
        return String.join(
                " ",
                mio.name,
                "visit",
                String.valueOf(++mio.visits),
                mio.home.y() + "," + mio.home.x(),
                shelters.keySet().toString(),
                fetch.count() + " " + fetch.thing(),
                isShared ? "shared" : "copied");
    }
}
