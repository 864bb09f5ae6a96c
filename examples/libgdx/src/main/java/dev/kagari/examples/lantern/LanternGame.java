package dev.kagari.examples.lantern;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.state.StateLoad;
import dev.kagari.libgdx.GdxSaves;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns keys into turns, talk, saves and loads. */
@SuppressWarnings("NullAway.Init") // libGDX calls create first, once there are files to read.
class LanternGame extends ApplicationAdapter {
    static final int SLOTS = 3;

    private final Kagari.Builder builder;
    Kagari kagari;
    Saves saves;

    /** What the save screen lists, while it is open. */
    @Nullable
    List<SlotEntry> page;

    // Warnings come from Kagari's threads.
    volatile String message = "";

    LanternGame(Kagari.Builder builder) {
        this.builder = builder.preset("desktop").manualSlots(SLOTS).onWarning(warning -> message = warning.message());
    }

    @Override
    public void create() {
        try {
            kagari = builder.open();
            saves = new Saves(kagari, Gdx.files.internal("keeper.ink.json"));
            tell(saves.game.loadNewest());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        GdxSaves.saveOnPause(kagari, () -> {}, failure -> Gdx.app.error("Lantern", "Not saved", failure));
        Gdx.input.setInputProcessor(new InputAdapter() {
            @Override
            public boolean keyDown(int key) {
                press(key);
                return true;
            }
        });
    }

    void press(int key) {
        try {
            if (key == Keys.TAB) {
                page = page == null ? kagari.slots() : null;
            } else if (key >= Keys.F1 && key < Keys.F1 + SLOTS) {
                saves.describe();
                var unused = saves.game
                        .saveInBackground(Slot.manual(key - Keys.F1), "")
                        .thenRun(() -> message = "Saved.");
                page = null;
            } else if (page != null) {
                loadFromPage(key - Keys.NUM_1);
            } else if (key == Keys.R && saves.game.undoable() > 0) {
                saves.game.undo();
            } else {
                play(key);
            }
        } catch (IOException e) {
            message = String.valueOf(e.getMessage());
        }
    }

    private void loadFromPage(int slot) throws IOException {
        if (slot >= 0 && slot < SLOTS) {
            tell(saves.game.load(Slot.manual(slot)));
            page = null;
        }
    }

    private void play(int key) {
        Position talk = saves.keeper.position();
        int right = key == Keys.RIGHT ? 1 : key == Keys.LEFT ? -1 : 0;
        int down = key == Keys.DOWN ? 1 : key == Keys.UP ? -1 : 0;
        if (talk instanceof Position.Line && key == Keys.SPACE) {
            saves.keeper.next();
        } else if (talk instanceof Position.Choice choice
                && key >= Keys.NUM_1
                && key < Keys.NUM_1 + choice.options().size()) {
            saves.keeper.choose(key - Keys.NUM_1);
        } else if (talk instanceof Position.End && (right != 0 || down != 0)) {
            message = "";
            if (saves.world.step(right, down)) {
                saves.keeper.begin("keeper");
            } else {
                saves.commit();
            }
        }
    }

    private void tell(StateLoad load) {
        if (load instanceof StateLoad.Loaded loaded) {
            message = String.join(" ", loaded.notes());
        } else if (load instanceof StateLoad.Failed failed && !(failed.divergence() instanceof Divergence.EmptySlot)) {
            message = failed.divergence().describe();
        }
    }
}
