package dev.kagari.jackson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Stateful;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** A capture that reuses the last value must give what a fresh one does. */
class ReuseTest {
    enum Mood {
        CALM,
        CROSS
    }

    record Spot(int x, float y, String name, Mood mood) {}

    sealed interface Job {}

    static final class Rest implements Job {
        int turns;
    }

    static final class Follow implements Job {
        int turns;
        Being whom;
    }

    static final class Being {
        long gold;
        Spot spot;
        Job job;
        int[] scores = {};
        final Map<String, Being> known = new LinkedHashMap<>();
        final Set<Mood> moods = new LinkedHashSet<>();
    }

    static final class World {
        final List<Being> beings = new ArrayList<>();
        Being leader;
    }

    private final ValueMapper mapper = new ValueMapper();
    private final Random random = new Random(20);

    private void change(World world) {
        if (world.beings.size() < 2 || random.nextInt(12) == 0) {
            world.beings.add(random.nextInt(world.beings.size() + 1), new Being());
        }
        Being one = world.beings.get(random.nextInt(world.beings.size()));
        Being other = random.nextInt(4) == 0 ? world.beings.get(random.nextInt(world.beings.size())) : new Being();
        switch (random.nextInt(10)) {
            case 0 -> one.gold++;
            case 1 ->
                one.spot = new Spot(
                        random.nextInt(2), random.nextInt(2) / 3f, random.nextBoolean() ? null : "inn", Mood.CALM);
            case 2 -> one.job = new Rest();
            case 3 -> {
                var follow = new Follow();
                follow.whom = other;
                one.job = follow;
            }
            case 4 -> one.scores = new int[random.nextInt(3)];
            case 5 -> one.known.put(List.of("aunt", "cook", "@home").get(random.nextInt(3)), other);
            case 6 -> one.known.clear();
            case 7 -> one.moods.add(Mood.values()[random.nextInt(2)]);
            case 8 -> world.leader = other;
            default -> world.beings.remove(one);
        }
    }

    @Test
    void everyCaptureIsAsAFreshOneAndAnUnchangedOneIsTheSameObject() {
        var world = new AtomicReference<>(new World());
        Stateful part = mapper.stateful(World.class, world::get, world::set);
        Moment moment = Moment.EMPTY;
        for (int step = 0; step < 3000; step++) {
            change(world.get());
            Value fresh = mapper.toValue(world.get());
            Value reused = part.save();
            assertThat(reused).hasToString(fresh.toString()).isSameAs(part.save());
            moment = mapper.withVariables(moment, world.get());
            assertThat(mapper.withVariables(moment, world.get())).isSameAs(moment);
            assertThat(mapper.toValue(mapper.fromVariables(moment, World.class)))
                    .hasToString(fresh.toString());
            if (step % 50 == 0) {
                part.restore(fresh);
            }
        }
    }
}
