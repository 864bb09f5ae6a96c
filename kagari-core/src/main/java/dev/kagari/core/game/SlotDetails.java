package dev.kagari.core.game;

import dev.kagari.api.SlotInfo;
import dev.kagari.api.Value;
import dev.kagari.api.state.Variables;
import dev.kagari.core.format.SmallValues;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a game's saves show besides its last line: its own fields, and how long it has been played. Thread-safe. */
final class SlotDetails {
    private final GameContext context;
    private Map<String, Value> fields = Map.of();
    private boolean isDescribed;
    private long playedNanos;
    private long since;
    private boolean isPaused;

    SlotDetails(GameContext context) {
        this.context = context;
        since = now();
    }

    synchronized void describe(Map<String, Value> others) {
        SmallValues.require("A slot's fields", others);
        fields = Variables.of(others);
        isDescribed = true;
    }

    synchronized void goOnFrom(SlotInfo loaded) {
        fields = isDescribed ? fields : loaded.fields();
        playedNanos = loaded.playTime().toNanos();
        since = now();
        isPaused = false;
    }

    /** Stops the play time until the game next changes. */
    synchronized void pause() {
        playedNanos = played();
        isPaused = true;
    }

    synchronized void resume() {
        if (isPaused) {
            since = now();
            isPaused = false;
        }
    }

    synchronized SlotInfo info(@Nullable String speaker, String text, String name, String story) {
        return new SlotInfo(
                context.now(),
                speaker,
                text,
                null,
                name,
                story,
                fields,
                Duration.ofSeconds(TimeUnit.NANOSECONDS.toSeconds(played())));
    }

    private long played() {
        return playedNanos + (isPaused ? 0 : now() - since);
    }

    private long now() {
        return context.tasks().scheduler().nanoTime();
    }
}
