package dev.kagari.examples.coins;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Runs the field at 60 Hz, and gives it autosave, eight slots and rewind. */
class CoinGame extends ApplicationAdapter {
    static final Duration STEP = Duration.ofSeconds(1).dividedBy(60);

    /** After a pause, such as a dragged window, the game goes on rather than catching up. */
    private static final int MOST_STEPS_A_FRAME = 5;

    private final Kagari kagari;
    private final StateGame saves;
    private final Field field;
    private final LongSupplier nanoTime;
    private long simulatedUntil;
    // Warnings come from Kagari's threads.
    private volatile String message = "";

    CoinGame(Kagari.Builder builder, LongSupplier nanoTime) throws IOException {
        this.nanoTime = nanoTime;
        kagari = builder.preset("desktop")
                .onWarning(warning -> message = warning.message())
                .open();
        saves = kagari.startState();
        field = new Field(saves::commit);
    }

    @Override
    public void create() {
        load(Slot.auto(0));
        simulatedUntil = nanoTime.getAsLong();
    }

    @Override
    public void render() {
        for (int slot = 0; slot < kagari.manualSlots(); slot++) {
            if (Gdx.input.isKeyJustPressed(Keys.F1 + slot)) {
                save(Slot.manual(slot));
            } else if (Gdx.input.isKeyJustPressed(Keys.NUM_1 + slot)) {
                load(Slot.manual(slot));
            }
        }
        long now = nanoTime.getAsLong();
        simulatedUntil = Math.max(simulatedUntil, now - MOST_STEPS_A_FRAME * STEP.toNanos());
        for (; now - simulatedUntil >= STEP.toNanos(); simulatedUntil += STEP.toNanos()) {
            if (!Gdx.input.isKeyPressed(Keys.R)) {
                field.step(held(Keys.RIGHT) - held(Keys.LEFT), held(Keys.UP) - held(Keys.DOWN));
            } else if (saves.undoable() > 0) {
                field.resume(saves.undo());
            }
        }
        if (Gdx.input.isKeyJustPressed(Keys.ESCAPE)) {
            Gdx.app.exit();
        }
    }

    /** Closing writes the autosave that the debounce still holds. */
    @Override
    public void dispose() {
        try {
            kagari.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Field field() {
        return field;
    }

    String message() {
        return message;
    }

    private void save(Slot slot) {
        if (saves.moment().isEmpty()) {
            return;
        }
        try {
            saves.save(slot);
            message = "Saved " + nameOf(slot) + ".";
        } catch (IOException e) {
            message = "Not saved. " + e.getMessage();
        }
    }

    private void load(Slot slot) {
        try {
            StateLoad load = saves.load(slot);
            if (load instanceof StateLoad.Failed failed) {
                message = failed.divergence() instanceof Divergence.EmptySlot
                        ? "Nothing is in " + nameOf(slot) + " yet."
                        : failed.divergence().describe();
            } else {
                field.resume(saves.moment().orElseThrow());
                message = "Loaded " + nameOf(slot) + ".";
            }
        } catch (IOException e) {
            message = "Not loaded. " + e.getMessage();
        }
    }

    private static String nameOf(Slot slot) {
        return slot.kind() == Slot.Kind.AUTO ? "the autosave" : "slot " + (slot.index() + 1);
    }

    private static int held(int key) {
        return Gdx.input.isKeyPressed(key) ? 1 : 0;
    }
}
