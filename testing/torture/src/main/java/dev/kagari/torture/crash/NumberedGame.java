package dev.kagari.torture.crash;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.wiring.Wiring;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** A state game whose whole content follows from one number, so that any save can be checked by itself. */
public final class NumberedGame implements Closeable {
    private static final int MOST_FILLER = 12_000;

    private final Kagari kagari;
    private final StateGame game;

    public NumberedGame(Kagari kagari) {
        this.kagari = kagari;
        game = kagari.startState();
    }

    /** The default wiring, with a short history that keeps saves from growing over a long run. */
    public static Kagari.Builder builder(Path data) {
        return Kagari.builder().data(data).wiring(Wiring.from("novel").history(Wiring.Undo.windowed("diff", 1)));
    }

    /** Goes on from the newest autosave, as a player would after a look at the load page. */
    public void resume() throws IOException {
        kagari.slots();
        game.load(Slot.auto(0));
    }

    /** Returns once Kagari has acknowledged the deed. */
    public void perform(SaveAction deed) throws IOException {
        switch (deed.kind()) {
            case SAVE -> {
                game.commit(moment(deed.number()));
                game.save(Slot.parse(deed.slot()));
            }
            case AUTOSAVE -> {
                game.commit(moment(deed.number()));
                kagari.flush();
            }
            case DELETE -> kagari.delete(Slot.parse(deed.slot()));
        }
    }

    /** Loads every save, throws unless each is whole, and returns the numbers of the manual and the newest ones. */
    public Map<String, Long> survey() throws IOException {
        var numbers = new TreeMap<String, Long>();
        try (StateGame reader = kagari.startState()) {
            for (SlotEntry entry : kagari.slots()) {
                String slot = entry.slot().toString();
                StateLoad result = reader.load(entry.slot());
                if (!(result instanceof StateLoad.Loaded loaded)) {
                    throw new AssertionError("Slot " + slot + " does not load: " + result);
                }
                long number = Long.parseLong(loaded.moment().title());
                if (!loaded.moment().equals(moment(number))) {
                    throw new AssertionError("Slot " + slot + " holds a moment that was never committed.");
                }
                if (slot.equals(SaveAction.AUTO) || !slot.contains("-")) {
                    numbers.put(slot, number);
                }
            }
        }
        return numbers;
    }

    @Override
    public void close() throws IOException {
        kagari.close();
    }

    /** From a few bytes to several pages of the disk. */
    private static Moment moment(long number) {
        String word = number + " ";
        int length = new SplittableRandom(number).nextInt(MOST_FILLER);
        return Moment.EMPTY.titled(Long.toString(number)).with("filler", word.repeat(1 + length / word.length()));
    }
}
