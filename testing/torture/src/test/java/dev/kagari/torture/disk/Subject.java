package dev.kagari.torture.disk;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.kagari.api.Players;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.local.MemoryProvider;
import dev.kagari.testkit.ManualClock;
import dev.kagari.testkit.TestContext;
import dev.kagari.torture.crash.NumberedGame;
import dev.kagari.torture.crash.SaveAction;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;

/** A program that saves to the simulated disk. */
interface Subject extends Closeable {
    /** Returns once the deed is acknowledged. */
    void perform(SaveAction deed) throws IOException;

    /** The number in each slot. Throws an {@link AssertionError} if a slot's content is not whole. */
    Map<String, Long> survey() throws IOException;

    enum Level {
        /** The backend alone, which has no checksum to hide behind. Each slot lies in a folder of its own depth. */
        BACKEND,
        /** A game on the default wiring, with its rotation of autosaves. */
        GAME;

        Launcher launcher(Path scratch) throws IOException {
            return this == BACKEND ? Values::new : Game.launcher(scratch);
        }
    }

    /** Starts one subject after another. Only the latest may be used. */
    interface Launcher {
        Subject on(Backend backend) throws IOException;
    }

    record Values(Backend backend) implements Subject {
        private static final Key ALL = new Key("game");

        @Override
        public void perform(SaveAction deed) throws IOException {
            Key key = (deed.slot().equals("quick") ? ALL.child("far").child("down") : ALL.child("slots"))
                    .child(deed.slot());
            switch (deed.kind()) {
                case DELETE -> backend.delete(key);
                case AUTOSAVE -> backend.write(key, valueOf(deed.number()));
                case SAVE -> {
                    Revision seen = backend.read(key).map(Stored::revision).orElse(Revision.ABSENT);
                    assertThat(backend.write(key, valueOf(deed.number()), seen))
                            .isInstanceOf(WriteResult.Written.class);
                }
            }
        }

        @Override
        public Map<String, Long> survey() throws IOException {
            var numbers = new TreeMap<String, Long>();
            for (Key key : backend.list(ALL)) {
                // As core passes over the keys that are not its own.
                if (!key.name().matches("quick|.*[0-9]")) {
                    continue;
                }
                byte[] value = backend.read(key).orElseThrow().bytes();
                if (value.length == 0 || value[0] == 0 || !Arrays.equals(value, valueOf(value[0]))) {
                    throw new AssertionError("Slot " + key.name() + " is torn.");
                }
                numbers.put(key.name(), (long) value[0]);
            }
            return numbers;
        }

        @Override
        public void close() {}

        private static byte[] valueOf(long number) {
            byte[] value = new byte[20 - (int) number];
            Arrays.fill(value, (byte) number);
            return value;
        }
    }

    record Game(NumberedGame game) implements Subject {
        /** Kagari is wired once, to whichever backend is the latest, since wiring costs more than a trial. */
        static Launcher launcher(Path scratch) throws IOException {
            var latest = new AtomicReference<>(new MemoryProvider().open(TestContext.in(scratch)));
            Backend switching = Reflection.newProxy(Backend.class, (self, method, arguments) -> {
                try {
                    return method.invoke(latest.get(), arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            });
            // On this thread and with time standing still, so that the calls come in one order.
            Players players = NumberedGame.builder(scratch)
                    .use("default", switching)
                    .autoSlots(1)
                    .executor(Runnable::run)
                    .scheduler(new ManualClock())
                    .onWarning(warning -> {})
                    .openForPlayers();
            return backend -> {
                latest.set(backend);
                return new Game(new NumberedGame(players.open(Players.Visit.of(null))));
            };
        }

        @Override
        public void close() throws IOException {
            game.close();
        }

        @Override
        public void perform(SaveAction deed) throws IOException {
            game.perform(deed);
        }

        @Override
        public Map<String, Long> survey() throws IOException {
            return game.survey();
        }
    }
}
