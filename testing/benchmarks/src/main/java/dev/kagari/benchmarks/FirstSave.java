package dev.kagari.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import java.io.IOException;
import java.nio.file.Path;

/** What a fresh JVM does for the start-up benchmark: it writes one small state into a folder. */
public final class FirstSave {
    private FirstSave() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments[0].equals("kagari")) {
            WithKagari.save(Path.of(arguments[1]));
        } else {
            WithJackson.save(Path.of(arguments[1]));
        }
    }

    private static final class WithKagari {
        static void save(Path folder) throws IOException {
            try (Kagari kagari = Kagari.builder().game("first").data(folder).open()) {
                StateGame game = kagari.startState();
                game.commit(Moment.EMPTY.with("name", "Mio").with("gold", 3));
                game.save(Slot.quick());
            }
        }
    }

    private static final class WithJackson {
        record Hero(String name, int gold) {}

        static void save(Path folder) throws IOException {
            new ObjectMapper().writeValue(folder.resolve("quick.json").toFile(), new Hero("Mio", 3));
        }
    }
}
