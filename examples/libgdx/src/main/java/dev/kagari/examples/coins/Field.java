package dev.kagari.examples.coins;

import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The simulation. All that it knows of saving is a function to call after each step. */
final class Field {
    static final int WIDTH = 640;
    static final int HEIGHT = 400;
    static final int RADIUS = 12;
    static final int SPEED = 4;

    private static final Moment START = Moment.of(
            "0 coins",
            Map.of("x", Value.of(WIDTH / 2), "y", Value.of(HEIGHT / 2), "coins", Value.of(0), "steps", Value.of(0)));

    record Point(int x, int y) {}

    private final Consumer<Moment> commit;
    private Moment now = START;

    Field(Consumer<Moment> commit) {
        this.commit = commit;
    }

    /** One sixtieth of a second. Each moment is made from the last, so a commit costs only what changed. */
    void step(int right, int up) {
        now = now.with("steps", Value.of(steps() + 1))
                .with("x", Value.of(within(WIDTH, player().x() + right * SPEED)))
                .with("y", Value.of(within(HEIGHT, player().y() + up * SPEED)));
        if (Math.hypot(player().x() - coin().x(), player().y() - coin().y()) < 2 * RADIUS) {
            int coins = coins() + 1;
            now = now.with("coins", Value.of(coins)).titled(coins + (coins == 1 ? " coin" : " coins"));
        }
        commit.accept(now);
    }

    void resume(Moment moment) {
        now = moment;
    }

    Point player() {
        return new Point(now.get("x").asInt(), now.get("y").asInt());
    }

    /** Its place follows from the score, so a rewind or a load cannot re-roll it. */
    Point coin() {
        var random = new SplittableRandom(coins());
        return new Point(random.nextInt(RADIUS, WIDTH - RADIUS), random.nextInt(RADIUS, HEIGHT - RADIUS));
    }

    int coins() {
        return now.get("coins").asInt();
    }

    long steps() {
        return now.get("steps").asLong();
    }

    private static int within(int size, int position) {
        return Math.max(RADIUS, Math.min(size - RADIUS, position));
    }
}
